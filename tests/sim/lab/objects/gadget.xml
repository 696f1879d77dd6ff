<object id="gadget" note="Every way in which a graph can misbehave, and the nodes that a game may take over.">
  <interaction id="spin">
    <graph cleanup="tidy">
      <test id="round" that="true" next="round" else="never"/>
      <set id="never" variable="me.trail" to="99"/>
      <set id="tidy" variable="me.trail" to="me.trail + 1"/>
    </graph>
  </interaction>
  <interaction id="recurse">
    <graph><call id="down" graph="bottomless"/></graph>
  </interaction>
  <interaction id="dawdle">
    <graph cleanup="forever">
      <fail id="stop"/>
      <wait id="forever" for="10m" next="forever"/>
    </graph>
  </interaction>
  <interaction id="nag">
    <graph><push id="more" reason="fetch" next="more"/></graph>
  </interaction>
  <interaction id="perform">
    <graph>
      <mount id="on" next="turn"/>
      <turn id="turn" face="left" next="wave"/>
      <animate id="wave" animation="wave" for="30s" next="roll"/>
      <act id="roll" action="roll" into="me.trail"><with id="sides" value="20"/></act>
    </graph>
  </interaction>
  <interaction id="boss">
    <graph>
      <push id="later" reason="ping" urgency="90" next="spare"/>
      <cancel id="spare" category="chores" next="stay"/>
      <wait id="stay" for="2m"/>
    </graph>
  </interaction>
</object>
