<need id="fun" name="Fun" start="60" per_hour="-6">
  <point at="0" value="0"/>
  <point at="40" value="65"/>
  <point at="100" value="100"/>
</need>
