<reason id="take_cover" name="Take cover" within="20" note="Steel that faces the threat, then wood that does, then the floor.">
  <trigger id="alarm" when="world.threat != none" every="30s" for="staff" urgency="80" target="world.threat"/>
</reason>
