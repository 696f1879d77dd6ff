<reason id="urinate" name="Go to the toilet" patience="15m">
  <trigger id="soon" need="bladder" below="30"/>
  <trigger id="desperate" need="bladder" below="8" urgency="60" note="Urgent enough to wake a sleeper."/>
</reason>
