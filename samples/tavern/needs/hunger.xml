<need id="hunger" name="Hunger" start="55" per_hour="-10">
  <point at="0" value="0"/>
  <point at="45" value="80"/>
  <point at="100" value="100"/>
</need>
