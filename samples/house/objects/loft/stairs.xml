<object id="stairs" name="Stairs" solid="true" note="From the tile in front to the tile behind, one floor up.">
  <asset id="icon" kind="image" file="stairs.svg"/>
  <asset id="plan" kind="image" file="stairs.svg"/>
  <text key="name" language="de">Treppe</text>
  <passage from="0 1 0" to="0 -1 3" cost="2"/>
</object>
