<agent id="robot" name="Cleaner robot" speed="6" note="Every day or two it shorts out, takes itself for a colonist and leaks oil until someone repairs it.">
  <has need="energy" per_hour="-8"/>
  <has need="purpose" per_hour="-30"/>
  <prefer id="thinks_it_is_human" reason="sleep" object="bed" priority="99" when="is(me, 'broken')"/>
  <asset id="icon" kind="image" file="robot.svg"/>
  <interaction id="patrol" name="Look for dirt" self="true" when="not is(me, 'broken')">
    <advertise need="purpose" amount="3"/>
    <graph>
      <go id="wander" roam="8" next="sniff" else="sniff"/>
      <satisfy id="sniff" over="10m"/>
    </graph>
  </interaction>
  <interaction id="sputter" name="Sputter" self="true" when="is(me, 'broken')">
    <advertise need="purpose" amount="3"/>
    <graph>
      <go id="lurch" roam="5" next="shudder" else="shudder"/>
      <satisfy id="shudder" over="10m" next="clean_spot"/>
      <test id="clean_spot" that="near(me, 'mess', 3) == none" next="leak" else="done"/>
      <create id="leak" object="oil"/>
      <succeed id="done"/>
    </graph>
  </interaction>
  <interaction id="repair" name="Repair" for="human" when="is(object, 'broken')" attenuation="0.02">
    <advertise need="purpose" amount="30"/>
    <graph>
      <turn id="face" to="object" next="tinker"/>
      <satisfy id="tinker" over="20m" next="fixed"/>
      <untag id="fixed" on="object" tag="broken" next="thanks"/>
      <say id="thanks" on="object" text="Cleaning resumes."/>
    </graph>
  </interaction>
  <main>
    <wait id="wear_out" for="random(18h, 48h)" next="short_out"/>
    <tag id="short_out" tag="broken" next="drain"/>
    <set id="drain" variable="me.energy" to="10" next="announce"/>
    <say id="announce" text="Bzzt. I am a real colonist." next="await_repair"/>
    <wait id="await_repair" until="not is(me, 'broken')" every="1h"/>
  </main>
</agent>
