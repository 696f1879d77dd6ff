<object id="cellar_stairs" name="Cellar stairs" solid="true">
  <asset id="icon" kind="image" file="cellar_stairs.svg"/>
  <asset id="plan" kind="image" file="cellar_stairs.svg"/>
  <passage from="0 1 0" to="0 -1 -3" cost="3" for="staff"/>
</object>
