<object id="door" name="Door" solid="true" opaque="not object.open">
  <attribute id="open" type="flag"/>
  <attribute id="private" type="flag" note="Only staff may pass."/>
  <asset id="icon" kind="image" file="door.svg"/>
  <asset id="plan" kind="image" file="door.svg"/>
  <passage id="way" from="0 -1" to="0 1" capacity="1" when="not object.private or is(me, 'staff')">
    <graph cleanup="shut">
      <set id="swing" variable="object.open" to="true" next="through"/>
      <cross id="through" next="shut"/>
      <set id="shut" variable="object.open" to="false"/>
    </graph>
  </passage>
</object>
