<agent id="guest">
  <has need="hunger" start="60"/>
  <has need="fun"/>
  <has need="rest" per_hour="-2"/>
  <choice top="3" threshold="5"/>
</agent>
