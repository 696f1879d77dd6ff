<object id="locker" name="Locker" solid="true" note="For its owner alone. Holds two loaves and two crystals.">
  <slot id="door" access="0 1"/>
  <asset id="icon" kind="image" file="locker.svg"/>
  <asset id="plan" kind="image" file="locker.svg"/>
  <interaction id="take_food" name="Take food" owned="mine" items="food">
    <serve reason="find_food" priority="30"/>
    <graph>
      <call id="collect" graph="collect"/>
    </graph>
  </interaction>
  <interaction id="take_crystal" name="Take a crystal" owned="mine" items="crystal">
    <serve reason="find_crystal" priority="10"/>
    <graph>
      <call id="collect" graph="collect"/>
    </graph>
  </interaction>
  <interaction id="put_crystal" name="Put a crystal away" owned="mine" when="count(me, 'crystal') > 0 and count(object, 'crystal') &lt; 2">
    <serve reason="store" priority="30"/>
    <graph>
      <wait id="open" for="30s" next="put"/>
      <drop id="put" items="crystal"/>
    </graph>
  </interaction>
  <interaction id="put_bread" name="Put a loaf away" owned="mine" when="count(me, 'bread') > 0 and count(object, 'bread') &lt; 2">
    <serve reason="store" priority="30"/>
    <graph>
      <wait id="open" for="30s" next="put"/>
      <drop id="put" items="bread"/>
    </graph>
  </interaction>
</object>
