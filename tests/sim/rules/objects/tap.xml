<object id="tap">
  <slot id="front" line="2"/>
  <interaction id="pump" lockout="10m">
    <serve reason="drink" priority="10"/>
    <graph>
      <wait id="w" for="1m"/>
    </graph>
  </interaction>
  <interaction id="admire">
    <advertise need="fun" amount="50"/>
    <serve reason="visit" priority="10"/>
    <graph>
      <satisfy id="n1" over="1m"/>
    </graph>
  </interaction>
</object>
