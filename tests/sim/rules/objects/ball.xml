<object id="ball">
  <interaction id="catch">
    <serve reason="catch" priority="10"/>
    <graph>
      <wait id="w" for="1m"/>
    </graph>
  </interaction>
</object>
