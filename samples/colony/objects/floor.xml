<object id="floor" name="Floor" physical="false" auto="true" note="Always there and never taken: the last rung of three ladders.">
  <asset id="icon" kind="image" file="floor.svg"/>
  <interaction id="wet" name="Wet the floor" for="human">
    <serve reason="urinate" priority="10" when="me.bladder &lt; 5"/>
    <graph>
      <satisfy id="relieve" need="bladder" amount="90" over="1m" next="puddle"/>
      <create id="puddle" object="puddle"/>
    </graph>
  </interaction>
  <interaction id="sleep" name="Sleep on the floor">
    <serve reason="sleep" priority="10"/>
    <graph>
      <call id="doze" graph="doze">
        <with id="rest" value="15"/>
      </call>
    </graph>
  </interaction>
  <interaction id="eat" name="Eat on the floor" for="human">
    <serve reason="eat" priority="10"/>
    <first reason="find_food" items="bread meatballs" unless="count(me, 'food') > 0"/>
    <graph>
      <call id="meal" graph="meal" next="litter"/>
      <create id="litter" object="mess"/>
    </graph>
  </interaction>
</object>
