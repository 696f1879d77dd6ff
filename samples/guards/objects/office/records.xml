<object id="records" name="Record shelves" size="2 1" solid="true" note="A careless clerk leaves the light on or the door open on the way out.">
  <slot id="front" access="0 1, 1 1" capacity="3"/>
  <asset id="icon" kind="image" file="records.svg"/>
  <asset id="plan" kind="image" file="records.svg"/>
  <interaction id="look_up" name="Look up a record" for="clerk">
    <serve reason="look_up" priority="10"/>
    <graph>
      <local id="lamp" type="object"/>
      <local id="way_out" type="object"/>
      <set id="find_lamp" variable="lamp" to="near(object, 'light', 5)" next="find_door"/>
      <set id="find_door" variable="way_out" to="near(object, 'door', 6)" next="read"/>
      <animate id="read" animation="read" for="6m" next="forgets_light"/>
      <test id="forgets_light" that="area(lamp) == area(object) and lamp != none and random(0, 1) &lt; me.careless" next="leave_on" else="forgets_door"/>
      <set id="leave_on" variable="lamp.on" to="true" next="forgets_door"/>
      <test id="forgets_door" that="way_out != none and random(0, 1) &lt; me.careless" next="leave_open" else="done"/>
      <set id="leave_open" variable="way_out.open" to="true"/>
      <succeed id="done"/>
    </graph>
  </interaction>
</object>
