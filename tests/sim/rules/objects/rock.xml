<object id="rock">
  <interaction id="dig">
    <serve reason="chore" priority="10"/>
    <graph>
      <wait id="n1" for="10m" next="n2"/>
      <destroy id="n2"/>
    </graph>
  </interaction>
  <init>
    <post id="n1" reason="chore" what="me"/>
  </init>
</object>
