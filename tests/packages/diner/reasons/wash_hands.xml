<reason id="wash_hands" note="Nothing in the scene serves it.">
  <trigger when="world.hour &gt; 20" for="guest"/>
</reason>
