<object id="stairs" name="Stairs" solid="true" note="Leads to a map 3 higher than the one it stands on.">
  <asset id="icon" kind="image" file="icon.svg"/>
  <passage from="0 1 0" to="0 -1 3" cost="4"/>
</object>
