<object id="front_door" name="Front door" extends="door">
  <slot id="post" access="1 -1" facing="north"/>
  <asset id="icon" kind="image" file="front_door.svg"/>
  <asset id="plan" kind="image" file="front_door.svg"/>
  <interaction id="watch" name="Keep watch" for="bouncer">
    <serve reason="watch_the_door" priority="10"/>
    <graph>
      <turn id="face" face="back" next="loom"/>
      <wait id="loom" for="40m"/>
    </graph>
  </interaction>
  <main>
    <post id="ask" reason="watch_the_door" what="me" await="true" next="rest"/>
    <wait id="rest" for="10m"/>
  </main>
</object>
