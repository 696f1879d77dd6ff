<scene id="a_desk_and_all_on_it" name="A desk and all on it" note="Ann's telephone and cabinet are hers while she is away from them, until she clears her desk.">
  <map>
    ############
    #..........#
    #..........#
    #..........#
    #..........#
    ############
  </map>
  <place id="desk" object="desk" at="1 1" group="corner"/>
  <place id="phone" object="telephone" at="3 1" group="corner"/>
  <place id="cabinet" object="filing_cabinet" at="5 2" group="corner"/>
  <place id="ann" object="clerk" at="1 4"/>
  <place id="bob" object="clerk" at="10 4"/>
  <main>
    <wait id="settle" for="5m" next="borrow"/>
    <push id="borrow" to="bob" reason="phone" next="later"/>
    <wait id="later" for="55m" next="leave"/>
    <push id="leave" to="ann" what="desk" interaction="clear_out"/>
  </main>
  <expect after="3m" that="owner(desk) == ann and owner(phone) == ann and owner(cabinet) == ann"/>
  <expect after="1h" that="uses(ann, phone, 'call') > 0 and uses(ann, cabinet, 'file') > 0 and uses(bob, phone) + uses(bob, desk) == 0"/>
  <expect after="70m" that="uses(ann, desk, 'clear_out') == 1"/>
</scene>
