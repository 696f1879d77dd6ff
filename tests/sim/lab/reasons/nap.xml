<reason id="nap" patience="4m">
  <trigger need="rest" below="20"/>
  <trigger need="rest" below="5" urgency="60"/>
</reason>
