<object id="door" solid="true">
  <passage id="through" from="0 -1" to="0 1"/>
</object>
