<object id="dining_table" name="Dining table" extends="washable" size="2 1" note="The diner fetches a meal first, takes a chair if one is free, and washes up afterwards.">
  <slot id="places" capacity="4"/>
  <asset id="icon" kind="image" file="dining_table.svg"/>
  <asset id="plan" kind="image" file="dining_table.svg"/>
  <text key="name" language="de">Esstisch</text>
  <text key="eat.name" language="de">Essen</text>
  <interaction id="eat" name="Eat a meal" for="resident" walk="false" interruptible="false">
    <serve reason="eat" priority="30"/>
    <first reason="get_meal" unless="count(me, 'meal') > 0"/>
    <then reason="wash_up"/>
    <graph>
      <use id="take_a_chair" reason="sit_at_table" target="object" hold="true" next="eat" else="stand"/>
      <go id="stand" next="eat"/>
      <satisfy id="eat" need="hunger" amount="60" over="20m" next="finish"/>
      <consume id="finish" items="meal" next="plate"/>
      <produce id="plate" items="dirty_plate" next="company"/>
      <satisfy id="company" need="social" amount="5 * users(object)" next="crumbs"/>
      <call id="crumbs" graph="soil">
        <with id="by" value="4"/>
      </call>
    </graph>
  </interaction>
</object>
