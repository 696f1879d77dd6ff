<object id="planter" name="Wheat planter" size="2 1" solid="true" note="Ripens by itself; the oven sends for the harvest.">
  <slot id="side" access="0 1, 1 1"/>
  <stock item="wheat" count="1"/>
  <asset id="icon" kind="image" file="planter.svg"/>
  <asset id="plan" kind="image" file="planter.svg"/>
  <interaction id="harvest" name="Harvest" for="human" items="wheat">
    <serve reason="find_wheat" priority="10"/>
    <graph>
      <call id="collect" graph="collect">
        <with id="delay" value="5m"/>
      </call>
    </graph>
  </interaction>
  <interaction id="tend" name="Tend" for="human" lockout="20m">
    <advertise need="purpose" amount="10"/>
    <graph>
      <turn id="face" face="back" next="weed"/>
      <satisfy id="weed" over="30m"/>
    </graph>
  </interaction>
  <main>
    <wait id="grow" for="random(10h, 16h)" next="ripen"/>
    <produce id="ripen" items="wheat" count="1 - count(me, 'wheat')"/>
  </main>
</object>
