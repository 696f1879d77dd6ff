<need id="thirst" name="Thirst" start="45" per_hour="-24">
  <point at="0" value="0"/>
  <point at="50" value="75"/>
  <point at="100" value="100"/>
</need>
