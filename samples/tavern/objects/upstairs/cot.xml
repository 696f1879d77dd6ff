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
</object>
