<object id="type0">
  <interaction id="use">
    <advertise need="need0" amount="30"/>
    <graph><satisfy id="use" over="10m"/></graph>
  </interaction>
</object>
