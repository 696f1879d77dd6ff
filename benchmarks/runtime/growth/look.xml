<reason id="look">
  <trigger signal="shout" for="crier"/>
</reason>
