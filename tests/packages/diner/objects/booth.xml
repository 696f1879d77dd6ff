<object id="booth">
  <interaction id="nap">
    <advertise need="rest" amount="30"/>
    <advertise need="fun" amount="3.141592653589793"/>
    <serve reason="rest" priority="20" when="me.rest &lt; 10"/>
    <serve reason="rest" priority="5"/>
    <graph><satisfy id="nap" over="20m"/></graph>
  </interaction>
</object>
