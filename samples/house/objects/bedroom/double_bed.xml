<object id="double_bed" name="Double bed" tags="bed" size="2 2" solid="true">
  <attribute id="decor" name="Decor" type="number" value="5"/>
  <slot id="left" access="-1 1, 0 2" seat="0 0"/>
  <slot id="right" access="2 1, 1 2" seat="1 0"/>
  <asset id="icon" kind="image" file="double_bed.svg"/>
  <asset id="plan" kind="image" file="double_bed.svg"/>
  <text key="name" language="de">Doppelbett</text>
  <text key="sleep.name" language="de">Schlafen</text>
  <interaction id="sleep" name="Sleep" for="adult">
    <serve reason="sleep" priority="50"/>
    <graph>
      <mount id="lie_down" next="sleep"/>
      <call id="sleep" graph="sleep" next="get_up">
        <with id="comfort" value="45"/>
      </call>
      <dismount id="get_up"/>
    </graph>
  </interaction>
</object>
