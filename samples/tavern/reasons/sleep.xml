<reason id="sleep" name="Sleep">
  <trigger id="lodgers" need="energy" below="35" for="guest" when="hours(21, 1) and (is(me, 'lodger') or me.purse >= world.room_price)" urgency="35"/>
  <trigger id="staff" need="energy" below="70" for="staff" when="hours(2, 7)"/>
</reason>
