<object id="rocking_horse" name="Rocking horse" tags="toy" solid="true">
  <attribute id="decor" name="Decor" type="number" value="5"/>
  <asset id="icon" kind="image" file="rocking_horse.svg"/>
  <text key="name" language="de">Schaukelpferd</text>
  <text key="ride.name" language="de">Reiten</text>
  <interaction id="ride" name="Ride" lockout="1h" attenuation="0.03">
    <advertise need="fun" amount="18" scale="curve('play_by_age', me.age)"/>
    <graph>
      <mount id="climb_on" next="ride"/>
      <satisfy id="ride" over="15m"/>
    </graph>
  </interaction>
</object>
