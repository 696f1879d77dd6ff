<object id="booth" solid="true">
  <attribute id="shut" type="flag"/>
  <attribute id="cleanups" type="number"/>
  <slot id="seat" access="0 1" line="2" wait="10m"/>
  <stock item="apple" count="1"/>
  <interaction id="use" items="fruit">
    <serve reason="fetch" priority="10"/>
    <graph cleanup="count">
      <mount id="sit" next="shut"/>
      <set id="shut" variable="object.shut" to="true" next="stay"/>
      <call id="stay" graph="linger" next="take"><with id="minutes" value="1m"/></call>
      <take id="take" next="open"/>
      <set id="count" variable="world.tally" to="world.tally * 10 + 2" next="pause"/>
      <wait id="pause" for="20s" next="open"/>
      <set id="open" variable="object.shut" to="false"/>
    </graph>
  </interaction>
</object>
