<agent id="colonist" name="Colonist" tags="human" speed="8">
  <has need="bladder"/>
  <has need="energy"/>
  <has need="hunger"/>
  <has need="fun"/>
  <has need="purpose"/>
  <choice top="3" threshold="0.5"/>
  <asset id="icon" kind="image" file="colonist.svg"/>
</agent>
