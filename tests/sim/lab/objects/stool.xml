<object id="stool">
  <interaction id="sit">
    <serve reason="sit" priority="10"/>
    <serve reason="nap" priority="10"/>
    <graph>
      <mount id="sit" next="doze"/>
      <satisfy id="doze" need="rest" amount="50" over="1m"/>
    </graph>
  </interaction>
</object>
