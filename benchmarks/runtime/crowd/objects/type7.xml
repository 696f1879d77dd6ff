<object id="type7">
  <interaction id="use">
    <advertise need="need3" amount="50"/>
    <graph><satisfy id="use" over="20m"/></graph>
  </interaction>
</object>
