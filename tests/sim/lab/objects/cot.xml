<object id="cot">
  <slot id="bed" line="1"/>
  <interaction id="lie">
    <serve reason="nap" priority="20"/>
    <graph><satisfy id="doze" need="rest" amount="80" over="20m"/></graph>
  </interaction>
</object>
