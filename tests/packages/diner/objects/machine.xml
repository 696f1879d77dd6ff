<object id="machine">
  <interaction id="buy">
    <serve reason="eat" priority="10"/>
    <graph><satisfy id="eat" need="hunger" amount="30" over="2m"/></graph>
  </interaction>
</object>
