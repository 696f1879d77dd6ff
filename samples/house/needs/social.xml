<need id="social" name="Social" start="70" per_hour="-5">
  <point at="0" value="0"/>
  <point at="40" value="70"/>
  <point at="75" value="100"/>
</need>
