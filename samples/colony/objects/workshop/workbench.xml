<object id="workbench" name="Workbench" size="2 1" solid="true">
  <attribute id="parts_made" name="Parts made" type="number"/>
  <slot id="vice" access="0 1, 1 1"/>
  <asset id="icon" kind="image" file="workbench.svg"/>
  <asset id="plan" kind="image" file="workbench.svg"/>
  <interaction id="craft" name="Cut a crystal" for="human">
    <advertise need="purpose" amount="20"/>
    <first reason="find_crystal" unless="count(me, 'crystal') > 0"/>
    <graph>
      <turn id="face" face="back" next="cut"/>
      <satisfy id="cut" over="50m" next="use_up"/>
      <consume id="use_up" items="crystal" next="tally"/>
      <set id="tally" variable="object.parts_made" to="object.parts_made + 1"/>
    </graph>
  </interaction>
</object>
