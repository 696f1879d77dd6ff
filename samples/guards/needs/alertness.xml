<need id="alertness" name="Alertness" per_hour="-25">
  <point at="0" value="0"/>
  <point at="40" value="75"/>
  <point at="80" value="100"/>
</need>
