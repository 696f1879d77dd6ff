<agent id="person" name="Person" speed="10">
  <has need="energy"/>
  <attribute id="motto" type="text"/>
  <choice threshold="30"/>
</agent>
