<scene id="an_order_that_never_comes" name="An order that never comes" start="18:00" note="With no waiter the job expires, and the guest complains.">
  <place id="table" object="table"/>
  <place id="keg" object="keg" at="6 0"/>
  <place id="odo" object="guest" at="0 3"><value of="hunger" is="100"/></place>
  <expect after="19m" that="jobs('bring_ale') == 1 and world.complaints == 0"/>
  <expect after="23m" that="jobs('bring_ale') == 0 and world.complaints == 1 and world.till == 0"/>
</scene>
