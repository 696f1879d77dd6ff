<object id="vegetable_patch" name="Vegetable patch" tags="outdoors" size="3 2" solid="true" note="Grows by itself, faster in the rain and when weeded.">
  <attribute id="growth" name="Growth" type="number" value="60" note="Ripe at 100."/>
  <attribute id="decor" name="Decor" type="number" value="4"/>
  <asset id="icon" kind="image" file="vegetable_patch.svg"/>
  <asset id="plan" kind="image" file="vegetable_patch.svg"/>
  <text key="name" language="de">Gemüsebeet</text>
  <text key="weed.name" language="de">Jäten</text>
  <text key="harvest.name" language="de">Ernten</text>
  <interaction id="weed" name="Weed" for="resident" when="object.growth &lt; 100 and not world.raining and not world.night" attenuation="0.04" lockout="4h">
    <advertise need="fun" amount="20" scale="me.green_fingers"/>
    <advertise need="hygiene" amount="-5"/>
    <graph>
      <turn id="face" to="object" next="weed"/>
      <satisfy id="weed" over="25m" next="thrive"/>
      <set id="thrive" variable="object.growth" to="min(100, object.growth + 10)"/>
    </graph>
  </interaction>
  <interaction id="harvest" name="Harvest" for="resident" when="object.growth >= 100 and not world.night" attenuation="0.04">
    <advertise need="fun" amount="25" scale="me.green_fingers"/>
    <then reason="put_away"/>
    <graph>
      <turn id="face" to="object" next="pull"/>
      <satisfy id="pull" over="15m" next="basket"/>
      <produce id="basket" items="vegetables" count="3" next="sow"/>
      <set id="sow" variable="object.growth" to="0"/>
    </graph>
  </interaction>
  <main>
    <wait id="pause" for="2h" next="grow"/>
    <set id="grow" variable="me.growth" to="min(100, me.growth + if(world.raining, 6, 2))"/>
  </main>
</object>
