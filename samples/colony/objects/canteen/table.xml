<object id="table" name="Table" solid="true">
  <asset id="icon" kind="image" file="table.svg"/>
  <interaction id="eat" name="Eat standing" for="human">
    <serve reason="eat" priority="40"/>
    <first reason="find_food" items="bread meatballs" unless="count(me, 'food') > 0"/>
    <graph>
      <turn id="face" to="object" next="meal"/>
      <call id="meal" graph="meal"/>
    </graph>
  </interaction>
  <interaction id="put" name="Leave a crystal" when="count(me, 'crystal') > 0 and count(object, 'crystal') &lt; 2">
    <serve reason="store" priority="10"/>
    <graph>
      <drop id="put" items="crystal"/>
    </graph>
  </interaction>
  <interaction id="take" name="Take a crystal" items="crystal">
    <serve reason="find_crystal" priority="30"/>
    <graph>
      <call id="collect" graph="collect"/>
    </graph>
  </interaction>
</object>
