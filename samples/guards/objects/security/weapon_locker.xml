<object id="weapon_locker" name="Weapon locker" size="2 1" solid="true" note="For guards alone.">
  <slot id="rack" access="0 1, 1 1" capacity="3"/>
  <stock item="rifle" count="3"/>
  <asset id="icon" kind="image" file="weapon_locker.svg"/>
  <asset id="plan" kind="image" file="weapon_locker.svg"/>
  <interaction id="take" name="Take a rifle" for="guard" items="weapon">
    <serve reason="arm" priority="10"/>
    <graph>
      <wait id="unlock" for="30s" next="take"/>
      <take id="take"/>
    </graph>
  </interaction>
  <interaction id="return" name="Return the rifle" for="guard" when="count(me, 'weapon') > 0">
    <serve reason="stand_down" priority="10"/>
    <graph>
      <wait id="unload" for="1m" next="put_back"/>
      <drop id="put_back" items="weapon"/>
    </graph>
  </interaction>
</object>
