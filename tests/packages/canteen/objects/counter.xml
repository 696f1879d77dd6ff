<object id="counter" solid="true">
  <slot id="front" access="0 1" line="8" wait="2h"/>
  <interaction id="buy" slot="front">
    <serve reason="eat" priority="30"/>
    <graph>
      <satisfy id="munch" need="hunger" amount="70" over="9m"/>
    </graph>
  </interaction>
</object>
