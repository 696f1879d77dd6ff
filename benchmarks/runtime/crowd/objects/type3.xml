<object id="type3">
  <interaction id="use">
    <advertise need="need3" amount="30"/>
    <graph><satisfy id="use" over="25m"/></graph>
  </interaction>
</object>
