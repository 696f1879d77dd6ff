<scene id="a_reserved_stew_spoils_on_a_carried_tray" length="14m">
  <place id="dish" object="tray" at="0 0">
    <stock item="stew" count="1"/>
  </place>
  <place id="board" object="crate" at="20 0"/>
  <place id="ann" object="person" at="0 0"/>
  <place id="bob" object="person" at="90 0"/>
  <main>
    <push id="n1" to="ann" what="dish" interaction="carry" target="board" next="n2"/>
    <wait id="n2" for="8m" next="n3"/>
    <push id="n3" to="bob" reason="fetch"/>
  </main>
  <expect after="9m" that="holder(dish) == board and claims(dish) == 1"/>
  <expect after="10m10s" that="claims(dish) == 0 and count(dish, 'slop') == 1"/>
  <expect that="count(bob, 'stew') == 0 and distance(bob, dish) > 20"/>
</scene>
