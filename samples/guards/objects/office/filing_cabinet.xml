<object id="filing_cabinet" name="Filing cabinet" extends="cover" note="Its owner's to file in, and anyone's to hide behind.">
  <attribute id="bulletproof" name="Stops bullets" type="flag" value="true"/>
  <slot id="drawers" access="0 1"/>
  <asset id="icon" kind="image" file="filing_cabinet.svg"/>
  <asset id="plan" kind="image" file="filing_cabinet.svg"/>
  <interaction id="file" name="File papers" slot="drawers" owned="mine">
    <serve reason="file" priority="10"/>
    <graph>
      <turn id="face" to="object" next="file"/>
      <animate id="file" animation="file" for="3m"/>
    </graph>
  </interaction>
</object>
