<need id="hunger" name="Hunger" start="80" per_hour="-6" note="Flat above 55, so that nobody snacks on a full stomach.">
  <point at="0" value="0"/>
  <point at="25" value="70"/>
  <point at="55" value="100"/>
</need>
