<scene id="free_will_moves_from_its_line_to_a_free_place" length="6m">
  <place id="slow" object="desk" at="0 0">
    <value of="minutes" is="25"/>
  </place>
  <place id="quick" object="desk" at="4 0">
    <value of="open" is="false"/>
  </place>
  <place id="ann" object="person" at="1 0">
    <value of="fun" is="10"/>
  </place>
  <place id="bob" object="person" at="2 0">
    <value of="fun" is="10"/>
  </place>
  <main>
    <wait id="n1" for="3m" next="n2"/>
    <set id="n2" variable="quick.open" to="true"/>
  </main>
  <expect after="2m" that="claims(slow) == 2"/>
  <expect after="5m" that="claims(slow) == 1 and users(quick) == 1"/>
</scene>
