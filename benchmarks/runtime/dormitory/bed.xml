<object id="bed">
  <interaction id="sleep">
    <advertise need="energy" amount="100"/>
    <serve reason="sleep" priority="10"/>
    <graph>
      <mount id="lie" next="sleep"/>
      <satisfy id="sleep" over="8h" until="me.energy >= 100"/>
    </graph>
  </interaction>
</object>
