<object id="sofa" name="Sofa" tags="seat" size="3 1" solid="true" note="Three can sit; one who lies down takes all three places.">
  <attribute id="decor" name="Decor" type="number" value="4"/>
  <slot id="left" access="0 1"/>
  <slot id="middle" access="1 1" seat="1 0"/>
  <slot id="right" access="2 1" seat="2 0"/>
  <asset id="icon" kind="image" file="sofa.svg"/>
  <asset id="plan" kind="image" file="sofa.svg"/>
  <text key="name" language="de">Sofa</text>
  <text key="sit.name" language="de">Sich setzen</text>
  <text key="nap.name" language="de">Ein Nickerchen machen</text>
  <text key="sleep.name" language="de">Auf dem Sofa schlafen</text>
  <interaction id="sit" name="Sit">
    <serve reason="sit" priority="30" when="in_front(object, target) and in_front(target, object) and distance(object, target) &lt; 6"/>
    <serve reason="sit" priority="15" when="target == none"/>
    <graph>
      <mount id="sit"/>
    </graph>
  </interaction>
  <interaction id="nap" name="Take a nap" for="resident" claim="all" when="me.energy &lt; 55 and world.hour &lt; 18" weight="0.6">
    <advertise need="energy" amount="10"/>
    <advertise need="comfort" amount="20"/>
    <graph>
      <mount id="lie_down" next="doze"/>
      <satisfy id="doze" over="40m"/>
    </graph>
  </interaction>
  <interaction id="sleep" name="Sleep on the sofa" for="resident" claim="all">
    <serve reason="sleep" priority="20"/>
    <graph>
      <mount id="lie_down" next="sleep"/>
      <call id="sleep" graph="sleep"/>
    </graph>
  </interaction>
</object>
