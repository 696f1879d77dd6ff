<agent id="tenant" speed="10">
  <has need="fun"/>
  <has need="bladder"/>
  <attribute id="coins" type="number"/>
  <accept id="tidy" when="not is(object, 'filthy')"/>
</agent>
