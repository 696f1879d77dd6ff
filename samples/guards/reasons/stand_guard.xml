<reason id="stand_guard" name="Stand guard">
  <trigger id="on_duty" when="true" for="guard" urgency="20"/>
</reason>
