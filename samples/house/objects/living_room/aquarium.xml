<object id="aquarium" name="Aquarium" extends="washable" size="2 1" note="Pretty, until the glass turns green.">
  <attribute id="decor" name="Decor" type="number" value="10"/>
  <slot id="glass" access="0 1, 1 1" capacity="2"/>
  <asset id="icon" kind="image" file="aquarium.svg"/>
  <asset id="plan" kind="image" file="aquarium.svg"/>
  <text key="name" language="de">Aquarium</text>
  <text key="watch.name" language="de">Den Fischen zusehen</text>
  <interaction id="watch" name="Watch the fish" when="object.dirt &lt; 60" lockout="1h" attenuation="0.03">
    <advertise need="fun" amount="10"/>
    <graph>
      <turn id="face" face="back" next="watch"/>
      <satisfy id="watch" over="12m"/>
    </graph>
  </interaction>
  <main>
    <wait id="pause" for="6h" next="algae"/>
    <set id="algae" variable="me.dirt" to="min(100, me.dirt + 5)"/>
  </main>
</object>
