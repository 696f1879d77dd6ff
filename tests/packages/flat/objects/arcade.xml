<object id="arcade" solid="true" size="2 1">
  <interaction id="play" when="me.coins >= 1000">
    <advertise need="fun" amount="50"/>
    <graph>
      <satisfy id="enjoy" over="5m"/>
    </graph>
  </interaction>
</object>
