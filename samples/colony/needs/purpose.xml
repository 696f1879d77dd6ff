<need id="purpose" name="Purpose" start="50" per_hour="-8" note="Met by work.">
  <point at="0" value="0"/>
  <point at="40" value="65"/>
  <point at="100" value="100"/>
</need>
