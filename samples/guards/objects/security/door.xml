<object id="door" name="Door" note="A guard who has checked it remembers it shut.">
  <attribute id="open" name="Open" type="flag" watched="true"/>
  <attribute id="next_check" name="Next check due" type="number" note="Not watched, so it may change unnoticed."/>
  <slot id="handle" access="0 1"/>
  <asset id="icon" kind="image" file="door.svg"/>
  <asset id="plan" kind="image" file="door.svg"/>
  <interaction id="check" name="Check the door" for="guard" area="own" when="not changed(object)">
    <serve reason="check" priority="10" when="world.time >= object.next_check"/>
    <graph>
      <turn id="face" to="object" next="rattle"/>
      <animate id="rattle" animation="try_handle" for="1m" next="shut"/>
      <set id="shut" variable="object.open" to="false" next="note"/>
      <remember id="note" next="log"/>
      <set id="log" variable="object.next_check" to="world.time + 30m"/>
    </graph>
  </interaction>
  <interaction id="investigate" name="Look into the open door" for="guard" when="changed(object)">
    <serve reason="investigate" priority="20"/>
    <graph>
      <say id="wonder" text="That door was shut." next="count"/>
      <set id="count" variable="me.noticed" to="me.noticed + 1" next="peer"/>
      <animate id="peer" animation="peer" for="1m" next="restore"/>
      <set id="restore" variable="object.open" to="remembered(object, 'open')" next="sweep"/>
      <call id="sweep" graph="sweep"/>
    </graph>
  </interaction>
</object>
