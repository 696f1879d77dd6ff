<object id="type5">
  <interaction id="use">
    <advertise need="need1" amount="50"/>
    <graph><satisfy id="use" over="10m"/></graph>
  </interaction>
</object>
