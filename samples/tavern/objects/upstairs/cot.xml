<object id="cot" name="Staff cot" size="1 2" solid="true">
  <slot id="mattress" access="1 1" seat="0 0.5"/>
  <asset id="icon" kind="image" file="cot.svg"/>
  <asset id="plan" kind="image" file="cot.svg"/>
  <interaction id="sleep" name="Sleep" for="staff">
    <serve reason="sleep" priority="10"/>
    <graph cleanup="wake">
      <mount id="lie_down" next="doze_off"/>
      <apply id="doze_off" effect="asleep" next="rest"/>
      <satisfy id="rest" need="energy" amount="90" over="7h" next="wake"/>
      <lift id="wake" effect="asleep" next="get_up"/>
      <dismount id="get_up"/>
    </graph>
  </interaction>
  <interaction id="lounge" name="Put one's feet up" for="staff" when="hours(7, 15)">
    <advertise need="fun" amount="30"/>
    <graph>
      <mount id="lie_down" next="idle"/>
      <satisfy id="idle" over="45m" next="get_up"/>
      <dismount id="get_up"/>
    </graph>
  </interaction>
</object>
