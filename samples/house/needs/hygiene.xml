<need id="hygiene" name="Hygiene" start="80" per_hour="-3.5" note="Flat above 60: one wash a day is enough.">
  <point at="0" value="0"/>
  <point at="30" value="70"/>
  <point at="60" value="100"/>
</need>
