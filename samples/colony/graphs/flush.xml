<graph id="flush" name="Flush" note="A vacuum flush is loud. The timid are left scared by the third.">
  <test id="timid" that="is(me, 'timid_colonist')" next="jump" else="shrug"/>
  <set id="jump" variable="me.frights" to="me.frights + 1" next="enough"/>
  <test id="enough" that="me.frights >= 3" next="scare" else="shrug"/>
  <tag id="scare" tag="scared" next="vow"/>
  <say id="vow" text="Never again!"/>
  <succeed id="shrug"/>
</graph>
