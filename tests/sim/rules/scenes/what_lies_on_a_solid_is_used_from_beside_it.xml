<scene id="what_lies_on_a_solid_is_used_from_beside_it" length="4m">
  <map>
    .....
    .....
    .....
  </map>
  <place id="dish" object="tray" at="0 0">
    <stock item="stew" count="1"/>
  </place>
  <place id="board" object="crate" at="3 1"/>
  <place id="ann" object="person" at="0 0"/>
  <place id="bob" object="person" at="0 2"/>
  <main>
    <push id="n1" to="ann" what="dish" interaction="carry" target="board" next="n2"/>
    <wait id="n2" for="2m" next="n3"/>
    <push id="n3" to="bob" reason="fetch"/>
  </main>
  <expect that="count(bob, 'stew') == 1 and abs(distance(bob, board) - 1) &lt; 0.3"/>
</scene>
