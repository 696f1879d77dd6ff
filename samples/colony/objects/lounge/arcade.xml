<object id="arcade" name="Arcade machine" solid="true">
  <slot id="controls" access="0 1"/>
  <asset id="icon" kind="image" file="arcade.svg"/>
  <interaction id="play" name="Play" for="human">
    <advertise need="fun" amount="25"/>
    <graph>
      <turn id="face" to="object" next="play"/>
      <satisfy id="play" over="40m"/>
    </graph>
  </interaction>
</object>
