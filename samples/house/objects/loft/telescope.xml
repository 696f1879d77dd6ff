<object id="telescope" name="Telescope" solid="true">
  <attribute id="decor" name="Decor" type="number" value="6"/>
  <slot id="eyepiece" access="0 1"/>
  <asset id="icon" kind="image" file="telescope.svg"/>
  <text key="name" language="de">Fernrohr</text>
  <text key="stargaze.name" language="de">Sterne beobachten</text>
  <interaction id="stargaze" name="Look at the stars" for="resident" when="world.hour >= 19.5 and not world.raining" attenuation="0.02" lockout="3h">
    <advertise need="fun" amount="30"/>
    <graph>
      <turn id="face" to="object" next="look"/>
      <satisfy id="look" over="20m"/>
    </graph>
  </interaction>
</object>
