<agent id="gambler" extends="person">
  <has need="fun"/>
  <choice top="2"/>
</agent>
