<reason id="stand_down" name="Stand down">
  <trigger id="all_clear" when="world.threat == none and count(me, 'weapon') > 0" for="guard" urgency="40"/>
</reason>
