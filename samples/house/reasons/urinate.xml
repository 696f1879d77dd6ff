<reason id="urinate" name="Go to the toilet" patience="15m">
  <trigger id="soon" need="bladder" below="30"/>
  <trigger id="before_bed" need="bladder" below="85" when="world.hour >= me.bedtime - 0.5 and world.hour &lt; me.bedtime" every="10m" for="resident"/>
  <trigger id="desperate" need="bladder" below="8" urgency="60" note="Urgent enough to wake a sleeper."/>
</reason>
