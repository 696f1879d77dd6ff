<object id="broken_toy">
  <interaction id="play">
    <advertise need="fun" amount="90"/>
    <graph><fail id="snap"/></graph>
  </interaction>
</object>
