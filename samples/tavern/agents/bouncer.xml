<agent id="bouncer" name="Bouncer" extends="staff">
  <works reason="watch_the_door" when="hours(17, 1)"/>
  <asset id="icon" kind="image" file="bouncer.svg"/>
  <interaction id="wade_in" name="Wade in" self="true" note="He walks over first, since whoever is being used stands still.">
    <serve reason="throw_out" priority="10"/>
    <graph>
      <wait id="roll_up_sleeves" for="2m" next="push_through"/>
      <go id="push_through" to="target" next="collar"/>
      <use id="collar" what="target" interaction="throw_out"/>
    </graph>
  </interaction>
</agent>
