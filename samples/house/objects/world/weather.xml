<object id="weather" name="Weather" physical="false" auto="true" note="Dry spells and showers. Rain keeps visitors away, empties the porch and makes the fire inviting.">
  <asset id="icon" kind="image" file="weather.svg"/>
  <text key="name" language="de">Wetter</text>
  <main>
    <wait id="dry_spell" for="random(6h, 30h)" next="rain"/>
    <set id="rain" variable="world.raining" to="true" next="shower"/>
    <wait id="shower" for="random(1h, 5h)" next="clear"/>
    <set id="clear" variable="world.raining" to="false"/>
  </main>
</object>
