<object id="post">
  <interaction id="touch">
    <graph>
      <wait id="w" for="2m"/>
    </graph>
  </interaction>
  <interaction id="visit">
    <graph>
      <go id="n1" to="target" next="n2"/>
      <set id="n2" variable="me.score" to="1"/>
    </graph>
  </interaction>
</object>
