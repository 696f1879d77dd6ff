<object id="screen" opaque="not object.open">
  <attribute id="open" type="flag"/>
</object>
