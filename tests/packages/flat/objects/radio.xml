<object id="radio" solid="true">
  <interaction id="listen">
    <advertise need="fun" amount="3"/>
    <graph>
      <satisfy id="enjoy" over="10m"/>
    </graph>
  </interaction>
</object>
