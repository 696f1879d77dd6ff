<object id="tray">
  <slot id="rim" access="0 0"/>
  <interaction id="carry">
    <graph>
      <pick_up id="n1" next="n2"/>
      <go id="n2" to="target" next="n3"/>
      <set_down id="n3" onto="target"/>
    </graph>
  </interaction>
  <interaction id="take" items="stew">
    <serve reason="fetch" priority="10"/>
    <graph>
      <take id="n1"/>
    </graph>
  </interaction>
</object>
