<scene id="urgency_displaces_free_will_from_a_full_line" length="1h">
  <place id="front" object="desk" at="0 0"/>
  <place id="ann" object="person" at="1 0">
    <value of="fun" is="10"/>
  </place>
  <place id="bob" object="person" at="2 0">
    <value of="fun" is="10"/>
  </place>
  <place id="cid" object="person" at="3 0"/>
  <main>
    <wait id="n1" for="2m" next="n2"/>
    <push id="n2" to="cid" reason="visit"/>
  </main>
  <expect after="1m" that="claims(front) == 2 and users(front) == 1"/>
  <expect always="true" that="claims(front) &lt;= 2"/>
  <expect after="21m" that="uses(cid, front) == 1 and uses(bob, front) == 0"/>
  <expect that="uses(bob, front) == 1"/>
</scene>
