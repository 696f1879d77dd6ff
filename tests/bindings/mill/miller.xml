<agent id="miller" speed="10">
  <attribute id="whistles" type="number"/>
  <hear signal="whistle">
    <graph><set id="count" variable="me.whistles" to="me.whistles + 1"/></graph>
  </hear>
</agent>
