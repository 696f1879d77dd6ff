<need id="bladder" name="Bladder" start="80" per_hour="-9" note="Unnoticed above 50, and pressing soon after.">
  <point at="0" value="0"/>
  <point at="25" value="75"/>
  <point at="50" value="100"/>
</need>
