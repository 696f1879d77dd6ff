<agent id="guest" speed="6">
  <has need="fun"/>
  <attribute id="trail" type="text"/>
  <choice top="3"/>
  <interaction id="stroll" self="true">
    <graph>
      <go id="there" to="if(random(0, 1) &lt; 2, target, none)"/>
    </graph>
  </interaction>
  <interaction id="errand" self="true">
    <graph>
      <use id="there" what="target" interaction="stand"/>
    </graph>
  </interaction>
</agent>
