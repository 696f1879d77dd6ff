<object id="pot" name="Stew pot" solid="true">
  <slot id="fire" access="0 1"/>
  <slot id="ladle" access="1 0" capacity="unlimited"/>
  <asset id="icon" kind="image" file="pot.svg"/>
  <interaction id="cook" name="Cook a stew" for="staff" slot="fire">
    <serve reason="cook" priority="10"/>
    <first reason="fetch" items="vegetables" count="3"/>
    <graph>
      <test id="is_foul" that="count(object, 'slop') > 0" next="scrape" else="simmer"/>
      <consume id="scrape" items="slop" count="count(object, 'slop')" on="object" next="simmer"/>
      <wait id="simmer" for="20m" next="use_up"/>
      <consume id="use_up" items="vegetables" count="3" next="done"/>
      <produce id="done" items="stew" count="6" on="object"/>
    </graph>
  </interaction>
  <interaction id="ladle" name="Serve a stew" for="staff" slot="ladle" items="stew">
    <serve reason="bring_stew" priority="10"/>
    <graph cleanup="leave">
      <local id="dish" type="object"/>
      <create id="take_a_bowl" object="bowl" into="dish" next="hold"/>
      <pick_up id="hold" what="dish" next="scoop"/>
      <take id="scoop" next="fill"/>
      <drop id="fill" items="stew" count="1" to="dish" next="carry"/>
      <go id="carry" to="target" next="hand_over"/>
      <set_down id="hand_over" what="dish" onto="target"/>
      <call id="leave" graph="leave_the_bowl"/>
    </graph>
  </interaction>
  <main>
    <wait id="runs_low" until="count(me, 'stew') &lt; 2" every="5m" next="ask"/>
    <post id="ask" reason="cook" what="me" await="true"/>
  </main>
</object>
