<object id="stove" name="Stove" extends="washable" note="An adult cooks two portions and leaves one in the pot.">
  <slot id="hob" access="0 1" line="1"/>
  <asset id="icon" kind="image" file="stove.svg"/>
  <asset id="plan" kind="image" file="stove.svg"/>
  <text key="name" language="de">Herd</text>
  <text key="cook.name" language="de">Kochen</text>
  <text key="dish_up.name" language="de">Aus dem Topf nehmen</text>
  <interaction id="cook" name="Cook" for="adult">
    <serve reason="get_meal" priority="20"/>
    <first reason="get_groceries" unless="count(me, 'groceries') > 0"/>
    <graph>
      <turn id="face" to="object" next="stir"/>
      <animate id="stir" animation="stir" for="12m" next="use_up"/>
      <consume id="use_up" items="groceries" next="done"/>
      <produce id="done" items="meal" count="2" next="leave_one"/>
      <drop id="leave_one" items="meal" count="1" next="soil"/>
      <call id="soil" graph="soil"/>
    </graph>
  </interaction>
  <interaction id="dish_up" name="Take what is in the pot" for="resident" items="meal">
    <serve reason="get_meal" priority="30"/>
    <graph>
      <turn id="face" to="object" next="ladle"/>
      <wait id="ladle" for="1m" next="take"/>
      <take id="take"/>
    </graph>
  </interaction>
</object>
