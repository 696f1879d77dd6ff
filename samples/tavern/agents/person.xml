<agent id="person" name="Person" speed="16">
  <has need="hunger"/>
  <has need="fun"/>
  <has need="energy"/>
  <asset id="icon" kind="image" file="person.svg"/>
  <interaction id="flee" name="Run for it" self="true">
    <serve reason="flee" priority="10"/>
    <graph>
      <go id="run" away="target" roam="6" next="cower" else="cower"/>
      <wait id="cower" signal="calm" for="8m"/>
    </graph>
  </interaction>
</agent>
