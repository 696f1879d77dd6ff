<object id="cask" name="Cask" solid="true">
  <slot id="bung" access="0 1" capacity="2"/>
  <stock item="ale" count="240"/>
  <asset id="icon" kind="image" file="cask.svg"/>
  <interaction id="draw" name="Draw ale" items="ale">
    <serve reason="fetch" priority="10"/>
    <graph>
      <wait id="fill" for="2m" next="carry"/>
      <take id="carry"/>
    </graph>
  </interaction>
  <interaction id="swig" name="Help oneself" for="guest" items="ale" note="Every guest would. Only the stairs keep them from it.">
    <advertise need="thirst" amount="60"/>
    <graph>
      <take id="draw" next="gulp"/>
      <consume id="gulp" items="ale" next="enjoy"/>
      <satisfy id="enjoy" over="3m"/>
    </graph>
  </interaction>
  <main>
    <wait id="a_day" for="1d" next="delivery"/>
    <produce id="delivery" items="ale" count="240 - count(me, 'ale')"/>
  </main>
</object>
