<scene id="an_order_waits_for_the_shift" name="An order waits for the shift" start="16:00" note="This waiter starts at ten past, and the order that has waited is then brought and paid for.">
  <place id="table" object="table"/>
  <place id="keg" object="keg" at="6 0"/>
  <place id="nell" object="waiter" at="6 3"><works reason="bring_ale" when="world.time >= 10m"/></place>
  <place id="odo" object="guest" at="0 3"><value of="hunger" is="100"/></place>
  <expect after="9m" that="jobs('bring_ale', odo) == 1 and world.till == 0"/>
  <expect after="16m" that="jobs('bring_ale') == 0 and world.till == world.ale_price and is(odo, 'drunk')"/>
</scene>
