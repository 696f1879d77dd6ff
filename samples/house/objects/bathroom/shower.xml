<object id="shower" name="Shower" extends="washable" tags="plumbing">
  <slot id="tray" access="0 1"/>
  <asset id="icon" kind="image" file="shower.svg"/>
  <asset id="plan" kind="image" file="shower.svg"/>
  <text key="name" language="de">Dusche</text>
  <text key="shower.name" language="de">Duschen</text>
  <interaction id="shower" name="Take a shower" for="resident" attenuation="0.03" interruptible="false">
    <advertise need="hygiene" amount="70"/>
    <graph cleanup="unlock">
      <local id="door" type="object"/>
      <set id="find_door" variable="door" to="near(object, 'bathroom_door', 4)" next="lock"/>
      <set id="lock" variable="door.locked" to="true" next="step_in"/>
      <mount id="step_in" next="wash"/>
      <satisfy id="wash" over="12m" next="step_out"/>
      <dismount id="step_out" next="soil"/>
      <call id="soil" graph="soil" next="unlock"/>
      <set id="unlock" variable="door.locked" to="false"/>
    </graph>
  </interaction>
</object>
