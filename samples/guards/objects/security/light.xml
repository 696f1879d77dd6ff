<object id="light" name="Light" note="A guard who has checked it remembers it off.">
  <attribute id="on" name="On" type="flag" watched="true"/>
  <attribute id="next_check" name="Next check due" type="number" note="Not watched, so it may change unnoticed."/>
  <asset id="icon" kind="image" file="light.svg"/>
  <interaction id="check" name="Check the light" for="guard" area="own" when="not changed(object)">
    <serve reason="check" priority="10" when="world.time >= object.next_check"/>
    <graph>
      <animate id="flick" animation="switch" for="1m" next="off"/>
      <set id="off" variable="object.on" to="false" next="note"/>
      <remember id="note" next="log"/>
      <set id="log" variable="object.next_check" to="world.time + 30m"/>
    </graph>
  </interaction>
  <interaction id="investigate" name="Look into the light" for="guard" when="changed(object)">
    <serve reason="investigate" priority="10"/>
    <graph>
      <say id="wonder" text="Who left that on?" next="count"/>
      <set id="count" variable="me.noticed" to="me.noticed + 1" next="peer"/>
      <animate id="peer" animation="peer" for="1m" next="restore"/>
      <set id="restore" variable="object.on" to="remembered(object, 'on')" next="sweep"/>
      <call id="sweep" graph="sweep"/>
    </graph>
  </interaction>
</object>
