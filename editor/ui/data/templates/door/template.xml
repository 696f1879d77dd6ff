<object id="door" name="Door" solid="true" opaque="not object.open" note="For a gap in a wall. It opens, shuts and can be locked.">
  <attribute id="locked" type="flag"/>
  <attribute id="open" type="flag"/>
  <asset id="icon" kind="image" file="icon.svg"/>
  <passage from="0 -1" to="0 1" capacity="1" when="not object.locked">
    <graph cleanup="shut">
      <set id="swing" variable="object.open" to="true" next="through"/>
      <cross id="through" next="shut"/>
      <set id="shut" variable="object.open" to="false"/>
    </graph>
  </passage>
</object>
