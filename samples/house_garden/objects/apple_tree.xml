<object id="apple_tree" name="Apple tree" tags="outdoors" size="2 2" solid="true" note="Shake it and an apple falls.">
  <attribute id="decor" name="Decor" type="number" value="12"/>
  <asset id="icon" kind="image" file="apple_tree.svg"/>
  <text key="name" language="de">Apfelbaum</text>
  <text key="shake.name" language="de">Schütteln</text>
  <interaction id="shake" name="Shake" for="resident" when="near(object, 'apple', 5) == none and not world.night" attenuation="0.04" lockout="8h">
    <advertise need="fun" amount="10"/>
    <graph>
      <turn id="face" to="object" next="shake"/>
      <satisfy id="shake" over="3m" next="windfall"/>
      <create id="windfall" object="apple"/>
    </graph>
  </interaction>
</object>
