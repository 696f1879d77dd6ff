<object id="clock" name="Time of day" physical="false" auto="true" note="Turns the hour into flags, so that the timetable is written in one place.">
  <asset id="icon" kind="image" file="clock.svg"/>
  <text key="name" language="de">Tageszeit</text>
  <main>
    <set id="night" variable="world.night" to="world.hour >= 21 or world.hour &lt; 6.5" next="meals"/>
    <set id="meals" variable="world.mealtime" to="abs(world.hour - 7.5) &lt; 1 or abs(world.hour - 13) &lt; 0.75 or abs(world.hour - 19) &lt; 0.75" next="work"/>
    <set id="work" variable="world.office_hours" to="world.day % 7 &lt; 5 and world.hour >= 9.5 and world.hour &lt; 12" next="pause"/>
    <wait id="pause" for="15m" next="night"/>
  </main>
</object>
