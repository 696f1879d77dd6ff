<agent id="staff" name="Staff" extends="person" speed="22">
  <has need="hunger" start="80" per_hour="-6"/>
  <has need="fun" start="70" per_hour="-5"/>
  <choice threshold="5"/>
  <asset id="icon" kind="image" file="staff.svg"/>
</agent>
