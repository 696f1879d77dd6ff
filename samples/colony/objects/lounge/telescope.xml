<object id="telescope" name="Telescope" solid="true">
  <slot id="eyepiece" access="0 1"/>
  <asset id="icon" kind="image" file="telescope.svg"/>
  <interaction id="gaze" name="Look for Earth" for="human">
    <advertise need="fun" amount="10"/>
    <graph>
      <turn id="face" to="object" next="gaze"/>
      <satisfy id="gaze" over="25m"/>
    </graph>
  </interaction>
</object>
