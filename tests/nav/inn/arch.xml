<object id="arch" solid="true">
  <attribute id="locked" type="flag"/>
  <attribute id="inside" type="number"/>
  <passage id="way" from="0 -1" to="0 1" when="not object.locked or is(me, 'staff')"/>
</object>
