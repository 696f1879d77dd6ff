<object id="counter" name="Counter" extends="washable" note="A meal for those who may not use the stove.">
  <slot id="board" access="0 1"/>
  <asset id="icon" kind="image" file="counter.svg"/>
  <asset id="plan" kind="image" file="counter.svg"/>
  <text key="name" language="de">Arbeitsplatte</text>
  <text key="sandwich.name" language="de">Ein Brot schmieren</text>
  <interaction id="sandwich" name="Make a sandwich" for="resident">
    <serve reason="get_meal" priority="10"/>
    <first reason="get_groceries" unless="count(me, 'groceries') > 0"/>
    <graph>
      <turn id="face" to="object" next="butter"/>
      <animate id="butter" animation="chop" for="5m" next="use_up"/>
      <consume id="use_up" items="groceries" next="done"/>
      <produce id="done" items="meal" next="soil"/>
      <call id="soil" graph="soil"/>
    </graph>
  </interaction>
</object>
