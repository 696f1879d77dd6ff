<agent id="burglar" name="Burglar" speed="8" note="Has no free will: a script sends him to the safe, and away when the alarm rings.">
  <choice enabled="false"/>
  <asset id="icon" kind="image" file="burglar.svg"/>
  <main>
    <push id="job" reason="rob" category="job" next="listen"/>
    <wait id="listen" for="40m" until="world.threat == me or count(me, 'gold') > 0" every="30s" next="cornered"/>
    <test id="cornered" that="world.threat == me" next="give_up" else="run"/>
    <cancel id="give_up" category="job" next="stand_off"/>
    <wait id="stand_off" for="10m" next="run"/>
    <push id="run" reason="escape" next="get_away"/>
    <wait id="get_away" for="20m" until="is(me, 'gone')" every="30s" next="vanish"/>
    <destroy id="vanish" what="me"/>
  </main>
</agent>
