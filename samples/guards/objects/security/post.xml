<object id="post" name="Guard post" note="Only for the guard of its area. It rests after a watch, so that he moves on to the next.">
  <asset id="icon" kind="image" file="post.svg"/>
  <interaction id="stand" name="Stand guard" for="guard" area="own" lockout="5m">
    <serve reason="stand_guard" priority="10"/>
    <then reason="check"/>
    <graph>
      <turn id="face_out" face="front" next="watch"/>
      <wait id="watch" for="random(4m, 7m)" next="pace"/>
      <go id="pace" offset="0 2" next="look_left" else="look_left"/>
      <turn id="look_left" face="left" next="pause"/>
      <wait id="pause" for="1m" next="look_right"/>
      <turn id="look_right" face="right" next="pause_again"/>
      <wait id="pause_again" for="1m"/>
    </graph>
  </interaction>
</object>
