<object id="safe" name="Safe" solid="true" note="The burglar leaves the nearest door open behind him, which is how he gets caught.">
  <attribute id="difficulty" name="Difficulty" type="number" value="3"/>
  <slot id="dial" access="0 1"/>
  <asset id="icon" kind="image" file="safe.svg"/>
  <interaction id="crack" name="Crack the safe" for="burglar">
    <serve reason="rob" priority="10"/>
    <graph>
      <local id="way_in" type="object"/>
      <local id="bars" type="number"/>
      <set id="find_door" variable="way_in" to="near(object, 'door', 8)" next="any_door"/>
      <test id="any_door" that="way_in != none" next="leave_open" else="crack"/>
      <set id="leave_open" variable="way_in.open" to="true" next="crack"/>
      <act id="crack" action="crack_safe" into="bars" next="loot" else="curse">
        <with id="difficulty" value="object.difficulty"/>
      </act>
      <produce id="loot" items="gold" count="max(1, bars)"/>
      <say id="curse" text="Blast." next="give_up"/>
      <fail id="give_up"/>
    </graph>
  </interaction>
</object>
