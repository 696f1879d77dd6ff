<need id="energy" name="Energy" per_hour="-6.5">
  <point at="0" value="0"/>
  <point at="30" value="75"/>
  <point at="60" value="100"/>
</need>
