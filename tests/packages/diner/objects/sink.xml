<object id="sink">
  <interaction id="wash">
    <serve reason="wash_hands" priority="10"/>
    <graph><wait id="wash" for="1m"/></graph>
  </interaction>
</object>
