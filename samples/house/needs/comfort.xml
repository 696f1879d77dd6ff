<need id="comfort" name="Comfort" start="80" per_hour="-6">
  <point at="0" value="0"/>
  <point at="50" value="70"/>
  <point at="100" value="100"/>
</need>
