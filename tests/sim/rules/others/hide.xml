<reason id="hide">
  <trigger signal="alarm" for="worker" urgency="70"/>
</reason>
