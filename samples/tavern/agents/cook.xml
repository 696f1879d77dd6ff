<agent id="cook" name="Cook" extends="staff">
  <choice threshold="3"/>
  <works reason="cook" priority="50" when="hours(15, 23)"/>
  <works reason="wash_up" priority="20" when="hours(15, 23)"/>
  <asset id="icon" kind="image" file="cook.svg"/>
</agent>
