<object id="door" extends="arch">
  <passage id="way" from="0 -1" to="0 1" cost="4" capacity="1" when="not object.locked or is(me, 'staff')">
    <graph cleanup="swing">
      <set id="open" variable="object.inside" to="object.inside + 1" next="creak"/>
      <animate id="creak" animation="open" for="30s" next="through"/>
      <cross id="through" next="swing"/>
      <wait id="swing" for="10s" next="shut"/>
      <set id="shut" variable="object.inside" to="object.inside - 1" next="note"/>
      <set id="note" variable="me.trail" to="'door'"/>
    </graph>
  </passage>
</object>
