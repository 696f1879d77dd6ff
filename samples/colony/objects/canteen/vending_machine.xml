<object id="vending_machine" name="Vending machine" solid="true" note="Never runs out, so nobody starves. The wrappers end up on the floor.">
  <slot id="front" access="0 1" line="3"/>
  <stock item="bread" count="5"/>
  <stock item="meatballs" count="5"/>
  <asset id="icon" kind="image" file="vending_machine.svg"/>
  <interaction id="buy" name="Buy food" for="human" items="food">
    <serve reason="find_food" priority="10"/>
    <graph>
      <call id="collect" graph="collect" next="more_bread"/>
      <produce id="more_bread" on="object" items="bread" count="max(0, 5 - count(object, 'bread'))" next="more_meatballs"/>
      <produce id="more_meatballs" on="object" items="meatballs" count="max(0, 5 - count(object, 'meatballs'))" next="litter"/>
      <create id="litter" object="mess"/>
    </graph>
  </interaction>
  <interaction id="snack" name="Buy a snack" for="human" weight="0.05" lockout="0">
    <advertise need="hunger" amount="10"/>
    <graph>
      <turn id="face" to="object" next="munch"/>
      <satisfy id="munch" over="3m"/>
    </graph>
  </interaction>
</object>
