<scene id="a_bowl_goes_round" name="A bowl goes round" start="18:00" note="From the pot to the guest, onto the table, and away to be washed.">
  <place id="table" object="table"/>
  <place id="pot" object="pot" at="8 0"><stock item="stew" count="4"/></place>
  <place id="washtub" object="washtub" at="12 0"/>
  <place id="nell" object="waiter" at="6 3"><works reason="wash_up" when="world.time >= 25m"/></place>
  <place id="ida" object="guest" at="0 3"><value of="hunger" is="20"/><value of="thirst" is="100"/><value of="purse" is="4"/></place>
  <expect after="10m" that="holder(held(ida, 'bowl')) == ida and count(pot, 'stew') == 3"/>
  <expect after="23m" that="held(table, 'bowl') != none and jobs('wash_up') == 1 and ida.hunger > 70"/>
  <expect after="35m" that="how_many('bowl') == 0 and uses(nell, washtub) == 1"/>
</scene>
