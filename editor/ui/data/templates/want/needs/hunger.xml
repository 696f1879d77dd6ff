<need id="hunger" name="Hunger" start="60" per_hour="-8">
  <point at="0" value="0"/>
  <point at="30" value="75"/>
  <point at="70" value="100"/>
</need>
