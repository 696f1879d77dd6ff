<object id="bar">
  <slot id="front" line="2"/>
  <interaction id="order">
    <graph>
      <post id="ask" reason="chore" what="object" await="true" else="sulk"/>
      <set id="sulk" variable="me.score" to="-1"/>
    </graph>
  </interaction>
  <interaction id="pour">
    <serve reason="chore" priority="10"/>
    <graph>
      <wait id="w" for="1m"/>
    </graph>
  </interaction>
</object>
