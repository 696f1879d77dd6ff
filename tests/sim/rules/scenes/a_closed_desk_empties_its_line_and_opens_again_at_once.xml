<scene id="a_closed_desk_empties_its_line_and_opens_again_at_once" length="20m">
  <place id="front" object="desk" at="0 0">
    <value of="minutes" is="20"/>
  </place>
  <place id="ann" object="person" at="1 0">
    <value of="fun" is="10"/>
  </place>
  <place id="bob" object="person" at="2 0">
    <value of="fun" is="10"/>
  </place>
  <main>
    <wait id="n1" for="2m" next="n2"/>
    <set id="n2" variable="front.open" to="false" next="n3"/>
    <wait id="n3" for="2m" next="n4"/>
    <set id="n4" variable="front.open" to="true" next="n5"/>
    <wait id="n5" for="2m" next="n6"/>
    <set id="n6" variable="front.open" to="false" next="n7"/>
    <wait id="n7" for="2m" next="n8"/>
    <set id="n8" variable="front.open" to="true"/>
  </main>
  <expect after="3m30s" that="claims(front) == 1"/>
  <expect after="5m30s" that="claims(front) == 2"/>
  <expect after="15m" that="claims(front) == 1"/>
  <expect after="19m" that="claims(front) == 2"/>
</scene>
