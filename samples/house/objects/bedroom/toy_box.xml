<object id="toy_box" name="Toy box" tags="toy" solid="true">
  <attribute id="decor" name="Decor" type="number" value="5"/>
  <asset id="icon" kind="image" file="toy_box.svg"/>
  <text key="name" language="de">Spielzeugkiste</text>
  <text key="play.name" language="de">Spielen</text>
  <interaction id="play" name="Play with toys" lockout="30m">
    <advertise need="fun" amount="25" scale="curve('play_by_age', me.age)"/>
    <graph>
      <turn id="face" to="object" next="play"/>
      <satisfy id="play" over="30m"/>
    </graph>
  </interaction>
</object>
