<object id="container" name="Container" solid="true" note="Holds items for agents to fetch and put away: a chest, a shelf, a locker.">
  <slot id="front" access="0 1"/>
  <stock item="supplies" count="3"/>
  <asset id="icon" kind="image" file="icon.svg"/>
  <interaction id="take" name="Take supplies" items="supplies">
    <serve reason="fetch" priority="10"/>
    <graph>
      <turn id="face" to="object" next="rummage"/>
      <wait id="rummage" for="1m" next="take"/>
      <take id="take"/>
    </graph>
  </interaction>
  <interaction id="put" name="Put supplies away" when="count(me, 'supplies') > 0">
    <serve reason="store" priority="10"/>
    <graph>
      <turn id="face" to="object" next="make_room"/>
      <wait id="make_room" for="1m" next="put"/>
      <drop id="put" items="supplies"/>
    </graph>
  </interaction>
</object>
