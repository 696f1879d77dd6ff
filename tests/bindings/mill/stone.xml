<object id="stone">
  <interaction id="turn">
    <serve reason="grind" priority="10"/>
    <graph><wait id="work" for="1m"/></graph>
  </interaction>
</object>
