<need id="need3" per_hour="-12">
  <point at="0" value="0"/><point at="40" value="80"/><point at="100" value="100"/>
</need>
