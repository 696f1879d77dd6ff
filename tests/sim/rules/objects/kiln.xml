<object id="kiln">
  <interaction id="fire">
    <graph cleanup="cool">
      <set id="n1" variable="me.score" to="me.score + 1" next="n2"/>
      <wait id="n2" for="10m" next="n3"/>
      <wait id="n3" for="10m"/>
      <set id="cool" variable="me.score" to="me.score + 10"/>
    </graph>
  </interaction>
</object>
