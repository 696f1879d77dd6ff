<graph id="soil" name="Make dirty">
  <param id="by" type="number" value="10"/>
  <set id="soil" variable="object.dirt" to="min(100, object.dirt + by)"/>
</graph>
