<object id="desk" name="Desk" size="2 1" solid="true" note="Whoever works here owns the desk's whole group: its telephone and its cabinet too.">
  <attribute id="papers" name="Papers done" type="number"/>
  <slot id="chair" access="0 1"/>
  <asset id="icon" kind="image" file="desk.svg"/>
  <asset id="plan" kind="image" file="desk.svg"/>
  <interaction id="work" name="Work" for="clerk">
    <serve reason="work" priority="10"/>
    <then reason="phone" when="object.papers % 4 == 1"/>
    <then reason="file" when="object.papers % 4 == 2"/>
    <graph>
      <own id="move_in" next="settle"/>
      <set id="settle" variable="me.desk" to="object" next="face"/>
      <turn id="face" face="back" next="type"/>
      <animate id="type" animation="type" for="floor(random(8m, 16m))" next="count"/>
      <set id="count" variable="object.papers" to="object.papers + 1" next="query"/>
      <test id="query" that="object.papers % 8 == 3" next="errand" else="carry_on"/>
      <push id="errand" reason="look_up" urgency="25" category="errand" resume="true" note="Taken up again after a call or an alarm."/>
      <succeed id="carry_on"/>
    </graph>
  </interaction>
  <interaction id="clear_out" name="Clear the desk" owned="mine" note="Serves no reason, so it happens only when ordered.">
    <graph>
      <wait id="pack" for="5m" next="move_out"/>
      <disown id="move_out" next="forget"/>
      <set id="forget" variable="me.desk" to="none"/>
    </graph>
  </interaction>
</object>
