<object id="houseplant" name="Houseplant" tags="plant" solid="true" note="Brightens a room for as long as someone waters it.">
  <attribute id="decor" name="Decor" type="number" value="10"/>
  <asset id="icon" kind="image" file="houseplant.svg"/>
  <text key="name" language="de">Zimmerpflanze</text>
  <text key="water.name" language="de">Gießen</text>
  <interaction id="water" name="Water" for="resident" when="object.decor &lt; 6">
    <advertise need="room" amount="15"/>
    <graph>
      <turn id="face" to="object" next="pour"/>
      <satisfy id="pour" over="3m" next="perk_up"/>
      <set id="perk_up" variable="object.decor" to="10"/>
    </graph>
  </interaction>
  <main>
    <wait id="pause" for="random(6h, 10h)" next="wilt"/>
    <set id="wilt" variable="me.decor" to="max(0, me.decor - 1)"/>
  </main>
</object>
