<object id="keg" name="Keg" solid="true">
  <slot id="tap" access="0 1" capacity="unlimited"/>
  <stock item="ale" count="16"/>
  <asset id="icon" kind="image" file="keg.svg"/>
  <interaction id="pour" name="Pour an ale" for="staff" items="ale">
    <serve reason="bring_ale" priority="10"/>
    <graph cleanup="spill">
      <take id="draw" next="settle"/>
      <wait id="settle" for="1m" next="carry"/>
      <go id="carry" to="target" next="hand_over"/>
      <drop id="hand_over" items="ale" count="1" to="target"/>
      <consume id="spill" items="ale"/>
    </graph>
  </interaction>
  <interaction id="refill" name="Refill" for="staff">
    <serve reason="refill" priority="10"/>
    <first reason="fetch" items="ale" count="20"/>
    <graph>
      <wait id="heave" for="2m" next="fill"/>
      <drop id="fill" items="ale" count="20"/>
    </graph>
  </interaction>
  <main>
    <wait id="runs_low" until="count(me, 'ale') &lt; 6" every="5m" next="ask"/>
    <post id="ask" reason="refill" what="me" await="true"/>
  </main>
</object>
