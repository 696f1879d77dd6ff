<object id="child_bed" name="Child's bed" tags="bed" size="1 2" solid="true">
  <attribute id="decor" name="Decor" type="number" value="5"/>
  <slot id="mattress" access="-1 1, 1 1, 0 2"/>
  <asset id="icon" kind="image" file="child_bed.svg"/>
  <asset id="plan" kind="image" file="child_bed.svg"/>
  <text key="name" language="de">Kinderbett</text>
  <text key="sleep.name" language="de">Schlafen</text>
  <text key="bounce.name" language="de">Hüpfen</text>
  <interaction id="sleep" name="Sleep" for="child">
    <serve reason="sleep" priority="50"/>
    <graph>
      <mount id="lie_down" next="sleep"/>
      <call id="sleep" graph="sleep" next="get_up">
        <with id="comfort" value="55"/>
      </call>
      <dismount id="get_up"/>
    </graph>
  </interaction>
  <interaction id="bounce" name="Bounce" for="child" when="world.hour &lt; 19">
    <advertise need="fun" amount="12"/>
    <graph>
      <mount id="climb_on" next="bounce"/>
      <satisfy id="bounce" over="10m"/>
    </graph>
  </interaction>
</object>
