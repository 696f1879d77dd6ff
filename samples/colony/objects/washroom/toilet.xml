<object id="toilet" name="Toilet" solid="true" note="Whatever happens inside, the clean-up opens the door again.">
  <attribute id="door_open" name="Door open" type="flag" value="true"/>
  <slot id="seat" access="0 1"/>
  <asset id="icon" kind="image" file="toilet.svg"/>
  <asset id="plan" kind="image" file="toilet.svg"/>
  <interaction id="use" name="Use the toilet" for="human">
    <advertise need="bladder" amount="90"/>
    <serve reason="urinate" priority="30"/>
    <then reason="wash_hands"/>
    <graph cleanup="open">
      <mount id="sit" next="face_door"/>
      <turn id="face_door" face="front" next="close"/>
      <set id="close" variable="object.door_open" to="false" next="relieve"/>
      <satisfy id="relieve" over="4m" next="flush"/>
      <call id="flush" graph="flush" next="open"/>
      <set id="open" variable="object.door_open" to="true" next="stand"/>
      <dismount id="stand"/>
    </graph>
  </interaction>
  <interaction id="sleep" name="Sleep on the toilet" for="human">
    <serve reason="sleep" priority="20"/>
    <graph cleanup="open">
      <mount id="sit" next="close"/>
      <set id="close" variable="object.door_open" to="false" next="doze"/>
      <call id="doze" graph="doze" next="open"/>
      <set id="open" variable="object.door_open" to="true"/>
    </graph>
  </interaction>
  <interaction id="eat" name="Eat on the toilet" for="human">
    <serve reason="eat" priority="20"/>
    <first reason="find_food" items="bread meatballs" unless="count(me, 'food') > 0"/>
    <graph>
      <mount id="sit" next="meal"/>
      <call id="meal" graph="meal"/>
    </graph>
  </interaction>
</object>
