<object id="swing" name="Swing" tags="toy outdoors" size="2 1" solid="true">
  <slot id="seat" access="0 1, 1 1" seat="0.5 0"/>
  <asset id="icon" kind="image" file="swing.svg"/>
  <text key="name" language="de">Schaukel</text>
  <text key="swing.name" language="de">Schaukeln</text>
  <interaction id="swing" name="Swing" when="not world.raining and not world.night" attenuation="0.04" lockout="1h">
    <advertise need="fun" amount="25" scale="curve('play_by_age', me.age)"/>
    <graph>
      <mount id="climb_on" next="swing"/>
      <satisfy id="swing" over="20m" until="world.raining" every="1m"/>
    </graph>
  </interaction>
</object>
