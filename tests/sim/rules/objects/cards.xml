<object id="cards">
  <slot id="seats" capacity="4"/>
  <interaction id="play">
    <gather min="2" max="3"/>
    <graph>
      <wait id="n1" for="10m" next="n2"/>
      <meet id="n2" next="n3"/>
      <set id="n3" variable="me.score" to="if(member(0) == me, 2, 1)" next="n4"/>
      <wait id="n4"/>
    </graph>
  </interaction>
</object>
