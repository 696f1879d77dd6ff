<need id="fun" name="Fun" start="70" per_hour="-9" note="Never flat: there is always room for a little more.">
  <point at="0" value="0"/>
  <point at="40" value="60"/>
  <point at="100" value="100"/>
</need>
