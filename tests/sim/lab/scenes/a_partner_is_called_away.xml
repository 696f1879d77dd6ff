<scene id="a_partner_is_called_away">
  <place id="bat" object="bat"/>
  <place id="ann" object="person"/>
  <place id="bob" object="person" at="3 0"/>
  <main>
    <push id="hug" to="ann" what="bob" interaction="hug" next="equal"/>
    <wait id="equal" for="1m" next="ask"/>
    <push id="ask" to="bob" reason="ping" next="later"/>
    <wait id="later" for="1m" next="call"/>
    <push id="call" to="bob" reason="pong" urgency="51"/>
  </main>
  <expect after="110s" that="users(bob) == 1 and bob.trail == 0 and in_front(bob, ann)"/>
  <expect after="3m" that="claims(bob) == 0 and uses(ann, bob) == 0 and ann.trail == 1 and bob.trail > 0"/>
</scene>
