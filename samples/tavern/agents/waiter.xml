<agent id="waiter" name="Waiter" extends="staff">
  <works reason="refill" priority="60" when="hours(15, 2)"/>
  <works reason="bring_ale" priority="50" when="hours(15, 2)"/>
  <works reason="bring_stew" priority="50" when="hours(15, 2)"/>
  <works reason="wash_up" priority="10" when="hours(15, 2)"/>
  <asset id="icon" kind="image" file="waiter.svg"/>
</agent>
