<reason id="pass_out">
  <trigger when="is(me, 'legless')" urgency="80"/>
</reason>
