<object id="toy">
  <interaction id="play">
    <advertise need="fun" amount="30"/>
    <graph><satisfy id="play" over="10m"/></graph>
  </interaction>
</object>
