<agent id="worker" name="Worker" note="Takes jobs from nine to five, such as a Workplace posts.">
  <works reason="work" when="hours(9, 17)"/>
  <asset id="icon" kind="image" file="icon.svg"/>
</agent>
