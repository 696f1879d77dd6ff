<object id="rug" name="Rug" size="3 2">
  <attribute id="decor" name="Decor" type="number" value="4"/>
  <slot id="middle" access="1 0" seat="1 0.5"/>
  <asset id="icon" kind="image" file="rug.svg"/>
  <asset id="plan" kind="image" file="rug.svg"/>
  <text key="name" language="de">Teppich</text>
  <text key="yoga.name" language="de">Yoga machen</text>
  <interaction id="yoga" name="Do yoga" for="adult" when="world.hour &lt; 12" lockout="6h">
    <advertise need="comfort" amount="15"/>
    <advertise need="fun" amount="5"/>
    <graph>
      <mount id="kneel" next="breathe"/>
      <satisfy id="breathe" over="20m"/>
    </graph>
  </interaction>
</object>
