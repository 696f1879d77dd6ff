<object id="armchair" name="Armchair" tags="seat" solid="true">
  <attribute id="decor" name="Decor" type="number" value="2"/>
  <slot id="seat" access="0 1"/>
  <asset id="icon" kind="image" file="armchair.svg"/>
  <asset id="plan" kind="image" file="armchair.svg"/>
  <text key="name" language="de">Sessel</text>
  <text key="sit.name" language="de">Sich setzen</text>
  <text key="relax.name" language="de">Ausruhen</text>
  <interaction id="sit" name="Sit">
    <serve reason="sit" priority="20" when="target == none"/>
    <graph>
      <mount id="sit"/>
    </graph>
  </interaction>
  <interaction id="relax" name="Put feet up" when="me.comfort &lt; 70">
    <advertise need="comfort" amount="20"/>
    <graph>
      <mount id="sit" next="relax"/>
      <satisfy id="relax" over="20m"/>
    </graph>
  </interaction>
</object>
