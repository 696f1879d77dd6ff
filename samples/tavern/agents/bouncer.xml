<agent id="bouncer" name="Bouncer" extends="staff">
  <works reason="watch_the_door" when="hours(17, 1)"/>
  <asset id="icon" kind="image" file="bouncer.svg"/>
</agent>
