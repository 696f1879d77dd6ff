<graph id="keep_down" name="Keep down" note="Until the threat is gone, for five minutes at most: it may have moved.">
  <turn id="face" to="target" next="crouch"/>
  <wait id="crouch" for="5m" until="target == none" every="30s"/>
</graph>
