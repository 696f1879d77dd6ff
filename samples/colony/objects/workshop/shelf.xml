<object id="shelf" name="Shelf" size="2 1" solid="true" note="Holds four crystals.">
  <slot id="front" access="0 1, 1 1" capacity="2"/>
  <asset id="icon" kind="image" file="shelf.svg"/>
  <asset id="plan" kind="image" file="shelf.svg"/>
  <interaction id="put" name="Shelve a crystal" when="count(me, 'crystal') > 0 and count(object, 'crystal') &lt; 4">
    <serve reason="store" priority="20"/>
    <graph>
      <wait id="reach" for="30s" next="put"/>
      <drop id="put" items="crystal"/>
    </graph>
  </interaction>
  <interaction id="take" name="Take a crystal" items="crystal">
    <serve reason="find_crystal" priority="20"/>
    <graph>
      <call id="collect" graph="collect"/>
    </graph>
  </interaction>
</object>
