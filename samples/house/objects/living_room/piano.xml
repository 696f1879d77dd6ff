<object id="piano" name="Piano" size="2 1" solid="true">
  <attribute id="decor" name="Decor" type="number" value="6"/>
  <slot id="keys" access="0 1, 1 1"/>
  <asset id="icon" kind="image" file="piano.svg"/>
  <asset id="plan" kind="image" file="piano.svg"/>
  <text key="name" language="de">Klavier</text>
  <text key="play.name" language="de">Klavier spielen</text>
  <interaction id="play" name="Play the piano" when="not world.night" lockout="1h">
    <advertise need="fun" amount="28" scale="me.musical"/>
    <graph>
      <turn id="face" face="back" next="play"/>
      <satisfy id="play" over="30m"/>
    </graph>
  </interaction>
</object>
