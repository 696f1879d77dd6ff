<object id="depot">
  <slot id="gate" capacity="4"/>
  <interaction id="haul">
    <serve reason="haul" priority="1"/>
    <graph>
      <wait id="work" for="5m"/>
    </graph>
  </interaction>
  <main>
    <wait id="fill" for="random(5, 25)" next="ask"/>
    <post id="ask" reason="haul" await="true"/>
  </main>
</object>
