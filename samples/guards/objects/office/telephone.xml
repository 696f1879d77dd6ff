<object id="telephone" name="Telephone" solid="true" note="Rings now and then for its owner.">
  <slot id="front" access="0 1"/>
  <asset id="icon" kind="image" file="telephone.svg"/>
  <interaction id="call" name="Make a call" owned="mine">
    <serve reason="phone" priority="10"/>
    <graph>
      <turn id="face" to="object" next="talk"/>
      <animate id="talk" animation="phone" for="4m"/>
    </graph>
  </interaction>
  <interaction id="answer" name="Answer" owned="mine">
    <graph>
      <say id="hello" text="First Municipal, good day." next="talk"/>
      <animate id="talk" animation="phone" for="3m"/>
    </graph>
  </interaction>
  <main>
    <wait id="silence" for="random(2h, 5h)" next="anyone"/>
    <test id="anyone" that="owner(me) != none and claims(me) == 0" next="ring" else="silence"/>
    <push id="ring" to="owner(me)" what="me" interaction="answer" urgency="28" category="phone"/>
  </main>
</object>
