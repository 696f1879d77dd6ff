<reason id="work" name="Work">
  <trigger id="on_duty" when="true" for="clerk" urgency="20"/>
</reason>
