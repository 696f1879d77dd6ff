<object id="controller" name="Controller" physical="false" auto="true" note="An unseen object that runs by itself in every world: weather, a timetable, a director.">
  <attribute id="active" name="Active" type="flag"/>
  <asset id="icon" kind="image" file="icon.svg"/>
  <main>
    <wait id="quiet_spell" for="random(1h, 3h)" next="begin"/>
    <set id="begin" variable="me.active" to="true" next="announce"/>
    <say id="announce" text="Something is happening." next="active_spell"/>
    <wait id="active_spell" for="30m" next="end"/>
    <set id="end" variable="me.active" to="false"/>
  </main>
</object>
