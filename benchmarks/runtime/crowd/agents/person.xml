<agent id="person" speed="10">
  <has need="need0"/><has need="need1"/><has need="need2"/><has need="need3"/>
  <choice threshold="3" within="100000"/>
</agent>
