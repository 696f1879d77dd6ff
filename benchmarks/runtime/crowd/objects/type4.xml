<object id="type4">
  <interaction id="use">
    <advertise need="need0" amount="50"/>
    <graph><satisfy id="use" over="30m"/></graph>
  </interaction>
</object>
