<object id="alarm_panel" name="Alarm panel" solid="true">
  <slot id="front" access="0 1" capacity="3"/>
  <asset id="icon" kind="image" file="alarm_panel.svg"/>
  <asset id="siren" kind="sound" uri="audio/siren"/>
  <interaction id="sound" name="Sound the alarm" for="staff" when="target != none and world.threat == none">
    <serve reason="raise_alarm" priority="10"/>
    <graph>
      <set id="sound" variable="world.threat" to="target" next="count"/>
      <set id="count" variable="world.alarms" to="world.alarms + 1" next="announce"/>
      <say id="announce" text="Everybody down!"/>
    </graph>
  </interaction>
</object>
