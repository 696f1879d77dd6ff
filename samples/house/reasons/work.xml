<reason id="work" name="Work">
  <trigger id="weekday_morning" when="world.office_hours" every="10m" for="adult" urgency="20"/>
</reason>
