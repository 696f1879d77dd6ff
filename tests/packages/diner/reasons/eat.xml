<reason id="eat" patience="20m">
  <trigger need="hunger" below="50"/>
</reason>
