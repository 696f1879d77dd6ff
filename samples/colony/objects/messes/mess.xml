<object id="mess" name="Litter" note="Calls the robot from across the colony.">
  <asset id="icon" kind="image" file="mess.svg"/>
  <interaction id="clean" name="Clean up" for="robot" when="not is(me, 'broken')" attenuation="0.05">
    <advertise need="purpose" amount="30"/>
    <graph>
      <satisfy id="scrub" over="5m" next="gone"/>
      <destroy id="gone"/>
    </graph>
  </interaction>
</object>
