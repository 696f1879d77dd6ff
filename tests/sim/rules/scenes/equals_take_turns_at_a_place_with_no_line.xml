<scene id="equals_take_turns_at_a_place_with_no_line" length="1h">
  <place id="seat" object="swing" at="0 0"/>
  <place id="ann" object="person" at="1 0">
    <value of="fun" is="10"/>
  </place>
  <place id="bob" object="person" at="1 0">
    <value of="fun" is="10"/>
  </place>
  <place id="cid" object="person" at="1 0">
    <value of="fun" is="10"/>
  </place>
  <expect always="true" that="abs(uses(ann, seat) - uses(cid, seat)) &lt;= 1 and abs(uses(bob, seat) - uses(cid, seat)) &lt;= 1"/>
  <expect that="uses(cid, seat) >= 4"/>
</scene>
