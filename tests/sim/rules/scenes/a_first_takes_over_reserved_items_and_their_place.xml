<scene id="a_first_takes_over_reserved_items_and_their_place" length="10m">
  <place id="range" object="stove" at="0 2"/>
  <place id="hamper" object="basket" at="1 0">
    <stock item="egg" count="4"/>
  </place>
  <place id="bob" object="person" at="60 0">
    <value of="fun" is="10"/>
  </place>
  <place id="ann" object="person" at="0 0"/>
  <main>
    <wait id="n1" for="20s" next="n2"/>
    <push id="n2" to="ann" what="range" interaction="cook"/>
  </main>
  <expect after="10s" that="claims(hamper) == 1"/>
  <expect that="uses(ann, range) == 1 and uses(bob, hamper) == 0"/>
</scene>
