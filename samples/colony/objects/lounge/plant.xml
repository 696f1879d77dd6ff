<object id="plant" name="Potted plant" solid="true">
  <asset id="icon" kind="image" file="plant.svg"/>
  <interaction id="water" name="Water the plant" for="human">
    <serve reason="urinate" priority="20"/>
    <graph>
      <turn id="face" to="object" next="relieve"/>
      <satisfy id="relieve" need="bladder" amount="90" over="2m"/>
    </graph>
  </interaction>
</object>
