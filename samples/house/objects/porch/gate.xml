<object id="gate" name="Gate" note="Where visitors come from, on dry afternoons, and where they go.">
  <slot id="path" capacity="unlimited"/>
  <asset id="icon" kind="image" file="gate.svg"/>
  <text key="name" language="de">Gartentor</text>
  <text key="leave.name" language="de">Nach Hause gehen</text>
  <interaction id="leave" name="Go home" for="visitor">
    <serve reason="go_home" priority="10"/>
    <graph>
      <say id="goodbye" text="See you soon!" next="leave"/>
      <tag id="leave" tag="gone"/>
    </graph>
  </interaction>
  <main>
    <wait id="afternoon" until="world.hour >= 14 and world.hour &lt; 16 and not world.raining" every="30m" next="dawdle"/>
    <wait id="dawdle" for="random(0m, 45m)" next="visitor"/>
    <create id="visitor" object="neighbour" next="rest_of_day"/>
    <wait id="rest_of_day" for="12h"/>
  </main>
</object>
