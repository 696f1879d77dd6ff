<object id="seat" name="Seat" solid="true" note="Somewhere to sit and get comfortable: a chair, a bed, a bath.">
  <slot id="seat" access="0 1"/>
  <asset id="icon" kind="image" file="icon.svg"/>
  <interaction id="sit" name="Sit">
    <advertise need="comfort" amount="40"/>
    <graph>
      <mount id="sit_down" next="rest"/>
      <satisfy id="rest" over="15m" next="stand_up"/>
      <dismount id="stand_up"/>
    </graph>
  </interaction>
</object>
