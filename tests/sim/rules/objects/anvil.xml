<object id="anvil">
  <stock item="egg" count="0"/>
  <interaction id="beat">
    <serve reason="forge" priority="10"/>
    <graph>
      <local id="blows" type="number"/>
      <mount id="n1" next="n2"/>
      <set id="n2" variable="blows" to="7" next="n3"/>
      <set id="n3" variable="me.score" to="me.score + 100" next="n4"/>
      <satisfy id="n4" need="rest" amount="-40" over="20m" next="n5"/>
      <set id="n5" variable="me.score" to="me.score + blows"/>
    </graph>
  </interaction>
</object>
