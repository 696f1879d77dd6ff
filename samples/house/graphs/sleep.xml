<graph id="sleep" name="Sleep" note="Until rested and, at night, until morning.">
  <param id="comfort" name="Comfort on waking" type="number" value="0"/>
  <satisfy id="rest" need="energy" amount="130" over="11h" until="me.energy > 85 and not world.night and world.hour &lt; me.bedtime" every="10m" next="wake"/>
  <satisfy id="wake" need="comfort" amount="comfort" next="dream"/>
  <satisfy id="dream" need="fun" amount="35" note="Nobody is bored by a night's sleep."/>
</graph>
