<graph id="pay" name="Pay">
  <param id="price" type="number"/>
  <set id="count_out" variable="me.purse" to="me.purse - price" next="ring_up"/>
  <set id="ring_up" variable="world.till" to="world.till + price"/>
</graph>
