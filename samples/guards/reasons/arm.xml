<reason id="arm" name="Arm" note="More urgent than cover, so guards fetch a rifle first.">
  <trigger id="alarm" when="world.threat != none and count(me, 'weapon') == 0" every="30s" for="guard" urgency="85"/>
</reason>
