<object id="chair" name="Chair" note="The best place to eat if it stands by a table, and a poor one if not.">
  <asset id="icon" kind="image" file="chair.svg"/>
  <asset id="plan" kind="image" file="chair.svg"/>
  <interaction id="eat" name="Eat" for="human">
    <serve reason="eat" priority="50" when="near(object, 'table', 1.5) != none"/>
    <serve reason="eat" priority="30"/>
    <first reason="find_food" items="bread meatballs" unless="count(me, 'food') > 0"/>
    <graph>
      <mount id="sit" next="meal"/>
      <call id="meal" graph="meal"/>
    </graph>
  </interaction>
  <interaction id="sleep" name="Sleep in the chair" for="human">
    <serve reason="sleep" priority="30"/>
    <graph>
      <mount id="sit" next="doze"/>
      <call id="doze" graph="doze">
        <with id="rest" value="25"/>
      </call>
    </graph>
  </interaction>
</object>
