<agent id="resident" name="Resident" extends="person" note="Has all eight needs.">
  <has need="hunger"/>
  <has need="hygiene"/>
  <has need="energy"/>
  <has need="room"/>
  <attribute id="bedtime" name="Bedtime" type="number" value="22.5" note="The hour of the day."/>
  <text key="name" language="de">Bewohner</text>
  <main note="Room moves halfway to how the surroundings look.">
    <set id="look_around" variable="me.room" to="(me.room + clamp(60 + area_sum(me, 'decor') - area_sum(me, 'dirt') / 2, 0, 100)) / 2" next="pause"/>
    <wait id="pause" for="5m"/>
  </main>
</agent>
