<agent id="diner">
  <has need="hunger"/>
  <has need="fun"/>
</agent>
