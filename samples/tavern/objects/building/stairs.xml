<object id="stairs" name="Stairs" solid="true">
  <asset id="icon" kind="image" file="stairs.svg"/>
  <asset id="plan" kind="image" file="stairs.svg"/>
  <passage from="0 1 0" to="0 -1 3" cost="3"/>
</object>
