<reason id="urinate" name="Urinate" patience="15m" note="A toilet; failing that a plant; the floor when desperate.">
  <trigger id="soon" need="bladder" below="30"/>
  <trigger id="desperate" need="bladder" below="5" urgency="60"/>
</reason>
