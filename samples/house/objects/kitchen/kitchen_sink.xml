<object id="kitchen_sink" name="Kitchen sink" extends="washable" tags="plumbing" note="Children leave their plates here; the next adult washes them all.">
  <slot id="front" access="0 1" line="2"/>
  <asset id="icon" kind="image" file="kitchen_sink.svg"/>
  <asset id="plan" kind="image" file="kitchen_sink.svg"/>
  <text key="name" language="de">Spüle</text>
  <text key="wash_up.name" language="de">Abwaschen</text>
  <text key="stack.name" language="de">Teller abstellen</text>
  <text key="wash_hands.name" language="de">Hände waschen</text>
  <interaction id="wash_up" name="Do the dishes" for="adult" when="count(me, 'dirty_plate') > 0">
    <serve reason="wash_up" priority="20"/>
    <graph>
      <turn id="face" to="object" next="put_in"/>
      <drop id="put_in" items="dirty_plate" count="count(me, 'dirty_plate')" next="scrub"/>
      <animate id="scrub" animation="scrub" for="3m * count(object, 'dirty_plate')" next="put_away"/>
      <consume id="put_away" on="object" items="dirty_plate" count="count(object, 'dirty_plate')" next="shine"/>
      <set id="shine" variable="object.dirt" to="0"/>
    </graph>
  </interaction>
  <interaction id="stack" name="Leave the plate" when="count(me, 'dirty_plate') > 0">
    <serve reason="wash_up" priority="10"/>
    <graph>
      <drop id="put_in" items="dirty_plate" count="count(me, 'dirty_plate')" next="soil"/>
      <call id="soil" graph="soil"/>
    </graph>
  </interaction>
  <interaction id="wash_hands" name="Wash hands">
    <serve reason="wash_hands" priority="10"/>
    <graph>
      <turn id="face" to="object" next="wash"/>
      <satisfy id="wash" need="hygiene" amount="3" over="90s"/>
    </graph>
  </interaction>
</object>
