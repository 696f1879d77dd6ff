<object id="drill" name="Drill" size="2 2" solid="true" note="A miner with nowhere to store a crystal carries it until it is used.">
  <slot id="left" access="0 2"/>
  <slot id="right" access="1 2"/>
  <asset id="icon" kind="image" file="drill.svg"/>
  <asset id="plan" kind="image" file="drill.svg"/>
  <interaction id="mine" name="Mine" for="human" when="count(me, 'crystal') == 0">
    <advertise need="purpose" amount="20"/>
    <then reason="store"/>
    <graph>
      <turn id="face" face="back" next="drill"/>
      <satisfy id="drill" over="1h" next="strike"/>
      <produce id="strike" items="crystal"/>
    </graph>
  </interaction>
</object>
