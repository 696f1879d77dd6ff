<object id="television" solid="true">
  <interaction id="watch">
    <advertise need="fun" amount="12"/>
    <graph>
      <satisfy id="enjoy" over="10m"/>
    </graph>
  </interaction>
</object>
