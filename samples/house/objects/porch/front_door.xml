<object id="front_door" name="Front door" note="A visitor rings, and a grown-up who is near comes to say hello.">
  <slot id="step" access="0 1"/>
  <asset id="icon" kind="image" file="front_door.svg"/>
  <asset id="plan" kind="image" file="front_door.svg"/>
  <text key="name" language="de">Haustür</text>
  <text key="ring.name" language="de">Klingeln</text>
  <interaction id="ring" name="Ring the bell" for="visitor">
    <serve reason="call_in" priority="10"/>
    <graph>
      <local id="host" type="object"/>
      <turn id="face" to="object" next="ring"/>
      <act id="ring" action="ring_bell" next="hello">
        <with id="caller" value="me"/>
      </act>
      <say id="hello" text="Anyone home?" next="find_host"/>
      <set id="find_host" variable="host" to="near(object, 'adult', 20)" next="anyone"/>
      <test id="anyone" that="host != none" next="fetch_host" else="let_in"/>
      <push id="fetch_host" to="host" what="me" interaction="chat" urgency="15" category="door"/>
      <succeed id="let_in"/>
    </graph>
  </interaction>
</object>
