<agent id="worker">
  <works reason="tend"/>
  <works reason="haul"/>
  <works reason="hopeless"/>
</agent>
