<graph id="linger" cleanup="count">
  <param id="minutes" type="number"/>
  <satisfy id="linger" need="rest" amount="10" over="minutes"/>
  <set id="count" variable="world.tally" to="world.tally * 10 + 1"/>
</graph>
