<reason id="sleep" name="Sleep" patience="20m">
  <trigger id="exhausted" need="energy" below="8" for="resident" urgency="40"/>
  <trigger id="bedtime" when="world.hour >= me.bedtime or world.hour &lt; 5" every="10m" for="resident" urgency="40"/>
</reason>
