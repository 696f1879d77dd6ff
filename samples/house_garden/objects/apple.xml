<object id="apple" name="Apple">
  <asset id="icon" kind="image" file="apple.svg"/>
  <text key="name" language="de">Apfel</text>
  <text key="eat.name" language="de">Essen</text>
  <interaction id="eat" name="Eat the apple" for="resident" attenuation="0.04">
    <advertise need="hunger" amount="12"/>
    <advertise need="fun" amount="5"/>
    <graph>
      <destroy id="pick_up" next="munch"/>
      <satisfy id="munch" over="5m"/>
    </graph>
  </interaction>
</object>
