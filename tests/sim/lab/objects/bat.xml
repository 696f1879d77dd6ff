<object id="bat">
  <interaction id="ping">
    <serve reason="ping" priority="10"/>
    <then reason="pong"/>
    <graph><set id="mark" variable="me.trail" to="me.trail * 10 + 1"/></graph>
  </interaction>
  <interaction id="pong">
    <serve reason="pong" priority="10"/>
    <then reason="ping"/>
    <graph><set id="mark" variable="me.trail" to="me.trail * 10 + 2"/></graph>
  </interaction>
</object>
