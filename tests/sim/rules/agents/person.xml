<agent id="person">
  <has need="fun"/>
  <has need="rest"/>
  <choice threshold="1"/>
  <attribute id="score" type="number"/>
  <interaction id="slump" self="true">
    <serve reason="pass_out" priority="1"/>
    <serve reason="hide" priority="1"/>
    <graph>
      <wait id="w" for="5m"/>
    </graph>
  </interaction>
</agent>
