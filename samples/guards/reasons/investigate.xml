<reason id="investigate" name="Investigate" within="20" note="A guard notices what is near and not as he remembers it.">
  <trigger id="door" when="changed(near(me, 'door', 6))" every="30s" for="guard" urgency="60"/>
  <trigger id="light" when="changed(near(me, 'light', 6))" every="30s" for="guard" urgency="60"/>
</reason>
