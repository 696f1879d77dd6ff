<object id="plot">
  <interaction id="tend">
    <serve reason="tend" priority="1"/>
    <graph>
      <wait id="work" for="5m"/>
    </graph>
  </interaction>
  <main>
    <wait id="grow" for="random(5, 25)" next="ask"/>
    <post id="ask" reason="tend" what="me" await="true"/>
  </main>
</object>
