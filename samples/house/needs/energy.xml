<need id="energy" name="Energy" start="90" per_hour="-4.5">
  <point at="0" value="0"/>
  <point at="30" value="65"/>
  <point at="75" value="100"/>
</need>
