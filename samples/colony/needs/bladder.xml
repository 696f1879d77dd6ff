<need id="bladder" name="Bladder" per_hour="-9" note="Nothing advertises to it but the toilet; the rest is left to the reason Urinate.">
  <point at="0" value="0"/>
  <point at="45" value="100"/>
</need>
