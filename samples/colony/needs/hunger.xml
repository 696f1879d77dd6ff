<need id="hunger" name="Hunger" per_hour="-5">
  <point at="0" value="0"/>
  <point at="45" value="100"/>
</need>
