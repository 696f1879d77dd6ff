<object id="floor" name="Floor" physical="false" auto="true">
  <asset id="icon" kind="image" file="floor.svg"/>
  <interaction id="lie_flat" name="Lie flat">
    <serve reason="take_cover" priority="1"/>
    <graph>
      <call id="keep_down" graph="keep_down"/>
    </graph>
  </interaction>
</object>
