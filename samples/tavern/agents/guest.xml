<agent id="guest" name="Guest" extends="person">
  <has need="thirst"/>
  <choice top="3" threshold="8"/>
  <attribute id="purse" type="number" value="20"/>
  <asset id="icon" kind="image" file="guest.svg"/>
  <interaction id="brawl" name="Brawl" self="true">
    <serve reason="fight" priority="10"/>
    <graph cleanup="cool_off">
      <local id="punches" type="number"/>
      <apply id="see_red" effect="brawling" next="count"/>
      <set id="count" variable="world.brawls" to="world.brawls + 1" next="accuse"/>
      <say id="accuse" text="Cheat!" next="close_in"/>
      <go id="close_in" to="target" next="uproar" else="cool_off"/>
      <send id="uproar" signal="brawl" radius="20" next="punch"/>
      <apply id="punch" effect="bruised" on="target" next="wind_up" else="cool_off"/>
      <wait id="wind_up" for="3m" next="tally"/>
      <set id="tally" variable="punches" to="punches + 1" next="more"/>
      <test id="more" that="punches &lt; 4" next="close_in" else="cool_off"/>
      <lift id="cool_off" effect="brawling" next="all_clear"/>
      <send id="all_clear" signal="calm" radius="20"/>
    </graph>
  </interaction>
  <interaction id="throw_out" name="Throw out" for="bouncer">
    <graph>
      <say id="growl" text="Out!" next="bar"/>
      <apply id="bar" effect="barred" on="object" next="collar"/>
      <wait id="collar" for="1m" next="send_home"/>
      <push id="send_home" to="object" reason="go_home" urgency="65"/>
    </graph>
  </interaction>
  <hear signal="out_of_sight">
    <graph>
      <destroy id="vanish" what="me"/>
    </graph>
  </hear>
  <hear signal="closing_time">
    <graph>
      <withdraw id="never_mind"/>
    </graph>
  </hear>
</agent>
