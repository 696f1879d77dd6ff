<agent id="neighbour" name="Neighbour" extends="person" tags="visitor" note="Comes through the gate, rings, stays a while and goes home.">
  <has need="social" start="20"/>
  <attribute id="age" name="Age" type="number" value="68"/>
  <accept id="has_said_goodbye" when="not is(me, 'gone')"/>
  <asset id="icon" kind="image" file="neighbour.svg"/>
  <text key="name" language="de">Nachbarin</text>
  <init>
    <set id="count" variable="world.visits" to="world.visits + 1" next="ring"/>
    <push id="ring" reason="call_in"/>
  </init>
  <main>
    <wait id="stay" for="random(90m, 150m)" next="leave"/>
    <push id="leave" reason="go_home" urgency="70" next="walk_out"/>
    <wait id="walk_out" for="1h" until="is(me, 'gone')" every="10s" next="vanish" else="vanish"/>
    <destroy id="vanish" what="me"/>
  </main>
</agent>
