<object id="charger" name="Charger" note="To a robot, this is a bed.">
  <asset id="icon" kind="image" file="charger.svg"/>
  <interaction id="charge" name="Charge" for="robot">
    <serve reason="sleep" priority="50"/>
    <graph>
      <mount id="dock" next="charge"/>
      <satisfy id="charge" need="energy" amount="85" over="1h"/>
    </graph>
  </interaction>
</object>
