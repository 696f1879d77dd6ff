<object id="couch" name="Couch" size="2 1" solid="true" note="Seats two, or sleeps one.">
  <slot id="left" access="0 1"/>
  <slot id="right" access="1 1" seat="1 0"/>
  <asset id="icon" kind="image" file="couch.svg"/>
  <asset id="plan" kind="image" file="couch.svg"/>
  <interaction id="lounge" name="Lounge" for="human">
    <advertise need="fun" amount="15"/>
    <advertise need="energy" amount="2"/>
    <graph>
      <mount id="sit" next="rest"/>
      <satisfy id="rest" over="40m"/>
    </graph>
  </interaction>
  <interaction id="sleep" name="Sleep on the couch" for="human" claim="all">
    <serve reason="sleep" priority="40"/>
    <graph>
      <mount id="lie_down" next="doze"/>
      <call id="doze" graph="doze">
        <with id="rest" value="45"/>
        <with id="length" value="5h"/>
      </call>
    </graph>
  </interaction>
</object>
