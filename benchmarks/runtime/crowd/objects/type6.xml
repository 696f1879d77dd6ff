<object id="type6">
  <interaction id="use">
    <advertise need="need2" amount="50"/>
    <graph><satisfy id="use" over="15m"/></graph>
  </interaction>
</object>
