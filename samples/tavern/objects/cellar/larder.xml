<object id="larder" name="Larder" solid="true">
  <slot id="shelves" access="0 1" capacity="4"/>
  <stock item="vegetables" count="40"/>
  <asset id="icon" kind="image" file="larder.svg"/>
  <interaction id="gather" name="Pick vegetables" items="vegetables">
    <serve reason="fetch" priority="10"/>
    <graph>
      <wait id="choose" for="2m" next="carry"/>
      <take id="carry"/>
    </graph>
  </interaction>
  <interaction id="snack" name="Have a bite" for="staff">
    <advertise need="hunger" amount="50"/>
    <graph>
      <satisfy id="munch" over="10m"/>
    </graph>
  </interaction>
  <main>
    <wait id="a_day" for="1d" next="delivery"/>
    <produce id="delivery" items="vegetables" count="40 - count(me, 'vegetables')"/>
  </main>
</object>
