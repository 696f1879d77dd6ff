<graph id="sweep" name="Sweep the area" note="After finding something amiss: is anyone about?">
  <local id="intruder" type="object"/>
  <set id="look" variable="intruder" to="near(me, 'burglar', 7)" next="anyone"/>
  <test id="anyone" that="intruder != none" next="shout" else="shrug"/>
  <say id="shout" text="Intruder!" next="run"/>
  <push id="run" reason="raise_alarm" target="intruder" urgency="90" category="alarm"/>
  <say id="shrug" text="Must have been the clerks."/>
</graph>
