<reason id="throw_out" name="Throw out">
  <trigger signal="brawl" for="bouncer" urgency="70"/>
</reason>
