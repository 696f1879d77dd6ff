<graph id="pay">
  <local id="sum" type="number"/>
  <set id="count" variable="sum" to="5" next="pocket"/>
  <set id="pocket" variable="me.coins" to="me.coins + sum"/>
</graph>
