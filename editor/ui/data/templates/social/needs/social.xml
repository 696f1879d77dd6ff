<need id="social" name="Social" start="60" per_hour="-8">
  <point at="0" value="0"/>
  <point at="40" value="75"/>
  <point at="90" value="100"/>
</need>
