<scene id="a_direct_order_stays_in_its_line" length="25m">
  <place id="slow" object="desk" at="0 0"/>
  <place id="quick" object="desk" at="4 0"/>
  <place id="ann" object="person" at="1 0"/>
  <place id="bob" object="person" at="2 0"/>
  <main>
    <push id="n1" to="ann" what="slow" interaction="see" next="n2"/>
    <push id="n2" to="bob" what="slow" interaction="see"/>
  </main>
  <expect always="true" that="claims(quick) == 0"/>
  <expect that="uses(bob, slow) == 1"/>
</scene>
