<object id="barbecue" name="Barbecue" extends="stove" tags="outdoors" note="A stove that is lit only on dry evenings. It joins the house's cooking chain as it is.">
  <asset id="icon" kind="image" file="barbecue.svg"/>
  <asset id="plan" kind="image" file="barbecue.svg"/>
  <text key="name" language="de">Grill</text>
  <text key="cook.name" language="de">Grillen</text>
  <interaction id="cook" name="Grill" for="adult" when="not world.raining and world.hour >= 17">
    <serve reason="get_meal" priority="15"/>
    <first reason="get_groceries" unless="count(me, 'groceries') > 0"/>
    <graph>
      <turn id="face" to="object" next="sizzle"/>
      <satisfy id="sizzle" need="fun" amount="10" over="15m" next="use_up"/>
      <consume id="use_up" items="groceries" next="done"/>
      <produce id="done" items="meal" next="soil"/>
      <call id="soil" graph="soil"/>
    </graph>
  </interaction>
</object>
