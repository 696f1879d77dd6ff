<object id="sink" name="Sink" solid="true">
  <slot id="front" access="0 1"/>
  <asset id="icon" kind="image" file="sink.svg"/>
  <asset id="plan" kind="image" file="sink.svg"/>
  <interaction id="wash" name="Wash hands" for="human">
    <serve reason="wash_hands" priority="10"/>
    <graph>
      <turn id="face" to="object" next="scrub"/>
      <animate id="scrub" animation="scrub" for="90s"/>
    </graph>
  </interaction>
</object>
