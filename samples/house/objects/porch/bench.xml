<object id="bench" name="Porch bench" tags="seat outdoors" size="2 1" solid="true">
  <attribute id="decor" name="Decor" type="number" value="5"/>
  <slot id="left" access="0 1"/>
  <slot id="right" access="1 1" seat="1 0"/>
  <asset id="icon" kind="image" file="bench.svg"/>
  <asset id="plan" kind="image" file="bench.svg"/>
  <text key="name" language="de">Gartenbank</text>
  <text key="take_air.name" language="de">Frische Luft schnappen</text>
  <interaction id="take_air" name="Take the air" when="not world.raining and not world.night" attenuation="0.1" weight="0.4">
    <advertise need="comfort" amount="12"/>
    <advertise need="fun" amount="6"/>
    <graph>
      <mount id="sit" next="bask"/>
      <satisfy id="bask" over="25m" until="world.raining" every="1m"/>
    </graph>
  </interaction>
</object>
