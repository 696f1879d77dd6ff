<object id="bed" name="Bed" size="1 2" solid="true">
  <slot id="mattress" access="1 1" seat="0 0.5"/>
  <asset id="icon" kind="image" file="bed.svg"/>
  <asset id="plan" kind="image" file="bed.svg"/>
  <interaction id="sleep" name="Sleep" for="guest">
    <serve reason="sleep" priority="10"/>
    <first reason="rent" unless="is(me, 'lodger')"/>
    <graph cleanup="wake">
      <mount id="lie_down" next="doze_off"/>
      <apply id="doze_off" effect="asleep" next="rest"/>
      <satisfy id="rest" need="energy" amount="75" over="7h" next="wake"/>
      <lift id="wake" effect="asleep" next="get_up"/>
      <dismount id="get_up"/>
    </graph>
  </interaction>
</object>
