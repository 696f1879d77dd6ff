<reason id="flee" name="Flee">
  <trigger signal="brawl" for="guest waiter" when="sees(me, target) and distance(me, target) &lt; 6 and stacks(me, 'drunk') &lt; 3 and not is(me, 'brawling')" urgency="60"/>
</reason>
