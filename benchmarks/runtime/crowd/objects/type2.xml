<object id="type2">
  <interaction id="use">
    <advertise need="need2" amount="30"/>
    <graph><satisfy id="use" over="20m"/></graph>
  </interaction>
</object>
