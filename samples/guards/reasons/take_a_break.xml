<reason id="take_a_break" name="Take a break">
  <trigger id="flagging" need="alertness" below="25"/>
</reason>
