<object id="desk" name="Computer desk" size="2 1" solid="true">
  <slot id="keyboard" access="0 1, 1 1"/>
  <asset id="icon" kind="image" file="desk.svg"/>
  <asset id="plan" kind="image" file="desk.svg"/>
  <text key="name" language="de">Schreibtisch</text>
  <text key="work.name" language="de">Arbeiten</text>
  <text key="play.name" language="de">Computer spielen</text>
  <interaction id="work" name="Work" for="adult">
    <serve reason="work" priority="20"/>
    <graph>
      <turn id="face" face="back" next="type"/>
      <animate id="type" animation="type" for="45m"/>
    </graph>
  </interaction>
  <interaction id="play" name="Play a game" for="resident" when="not world.office_hours">
    <advertise need="fun" amount="18"/>
    <graph>
      <turn id="face" face="back" next="play"/>
      <satisfy id="play" over="30m"/>
    </graph>
  </interaction>
</object>
