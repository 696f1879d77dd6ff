<object id="hammock" name="Hammock" tags="outdoors" size="2 1" solid="true">
  <slot id="net" access="0 1, 1 1" seat="0.5 0" facing="east"/>
  <asset id="icon" kind="image" file="hammock.svg"/>
  <asset id="plan" kind="image" file="hammock.svg"/>
  <text key="name" language="de">Hängematte</text>
  <text key="laze.name" language="de">Faulenzen</text>
  <interaction id="laze" name="Laze" for="resident" when="me.comfort &lt; 80 and not world.raining and not world.night" attenuation="0.04">
    <advertise need="comfort" amount="22"/>
    <advertise need="energy" amount="4"/>
    <graph>
      <mount id="lie_down" next="laze"/>
      <satisfy id="laze" over="35m" until="world.raining" every="1m"/>
    </graph>
  </interaction>
</object>
