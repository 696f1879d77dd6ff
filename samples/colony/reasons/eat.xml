<reason id="eat" name="Eat" note="A chair by a table, a table, a lone chair, a toilet, the floor.">
  <trigger id="hungry" need="hunger" below="35"/>
</reason>
