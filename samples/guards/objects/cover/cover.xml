<object id="cover" name="Wooden crate" solid="true" note="Extend this for anything to hide behind. It serves only while it faces the threat, and serves better if it stops bullets.">
  <attribute id="bulletproof" name="Stops bullets" type="flag"/>
  <slot id="behind" access="0 -1"/>
  <asset id="icon" kind="image" file="cover.svg"/>
  <interaction id="hide" name="Take cover" slot="behind" owned="ignore" when="in_front(object, target)">
    <serve reason="take_cover" priority="30" when="object.bulletproof"/>
    <serve reason="take_cover" priority="10"/>
    <graph>
      <call id="keep_down" graph="keep_down"/>
    </graph>
  </interaction>
</object>
