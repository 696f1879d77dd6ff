<agent id="guest" speed="6">
  <has need="fun"/>
  <attribute id="trail" type="text"/>
  <choice top="3"/>
</agent>
