<object id="table" name="Table" size="2 1" solid="true">
  <slot id="north_west" access="0 -1"/>
  <slot id="north_east" access="1 -1"/>
  <slot id="south_west" access="0 1"/>
  <slot id="south_east" access="1 1"/>
  <asset id="icon" kind="image" file="table.svg"/>
  <asset id="plan" kind="image" file="table.svg"/>
  <interaction id="drink" name="Drink at a table" for="guest" when="hours(16, 1) and me.purse >= world.ale_price and jobs('bring_ale') &lt; 6">
    <advertise need="thirst" amount="45"/>
    <advertise need="fun" amount="5"/>
    <graph>
      <turn id="face" next="ale"/>
      <call id="ale" graph="have_an_ale"/>
    </graph>
  </interaction>
  <interaction id="dine" name="Have a stew" for="guest" when="hours(16, 23) and me.purse >= world.stew_price">
    <advertise need="hunger" amount="55"/>
    <graph cleanup="leave">
      <turn id="face" next="order"/>
      <post id="order" reason="bring_stew" target="me" expires="30m" await="true" next="spoon" else="complain"/>
      <take id="spoon" items="stew" count="1" from="held(me, 'bowl')" next="pay" else="complain"/>
      <call id="pay" graph="pay" next="tuck_in">
        <with id="price" value="world.stew_price"/>
      </call>
      <consume id="tuck_in" items="stew" next="eat"/>
      <satisfy id="eat" over="15m" next="leave"/>
      <call id="leave" graph="leave_the_bowl">
        <with id="surface" value="object"/>
      </call>
      <call id="complain" graph="complain"/>
    </graph>
  </interaction>
</object>
