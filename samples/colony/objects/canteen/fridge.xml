<object id="fridge" name="Fridge" solid="true">
  <slot id="door" access="0 1" capacity="2"/>
  <stock item="bread" count="2"/>
  <asset id="icon" kind="image" file="fridge.svg"/>
  <asset id="plan" kind="image" file="fridge.svg"/>
  <interaction id="collect" name="Take food" for="human" items="food">
    <serve reason="find_food" priority="20"/>
    <graph>
      <call id="collect" graph="collect"/>
    </graph>
  </interaction>
  <interaction id="put" name="Put a loaf in" when="count(me, 'bread') > 0 and count(object, 'bread') &lt; 8">
    <serve reason="stock_up" priority="10"/>
    <graph>
      <wait id="open" for="30s" next="put"/>
      <drop id="put" items="bread"/>
    </graph>
  </interaction>
</object>
