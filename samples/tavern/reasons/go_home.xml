<reason id="go_home" name="Go home">
  <trigger id="closed" for="guest" when="not hours(16, 1)" every="10m" urgency="25"/>
  <trigger id="broke" for="guest" when="me.purse &lt; world.ale_price" every="10m" urgency="10"/>
  <trigger id="rung_out" signal="closing_time" for="guest" when="not is(me, 'lodger')" urgency="25"/>
</reason>
