<object id="stool">
  <interaction id="sit">
    <advertise need="fun" amount="10"/>
    <graph>
      <satisfy id="rest" over="20m"/>
    </graph>
  </interaction>
</object>
