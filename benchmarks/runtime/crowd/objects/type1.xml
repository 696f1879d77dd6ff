<object id="type1">
  <interaction id="use">
    <advertise need="need1" amount="30"/>
    <graph><satisfy id="use" over="15m"/></graph>
  </interaction>
</object>
