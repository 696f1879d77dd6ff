<object id="game_table" name="Game Table" solid="true" note="A gathering: one invites others, and all play together.">
  <slot id="seats" capacity="4"/>
  <asset id="icon" kind="image" file="icon.svg"/>
  <interaction id="play" name="Play">
    <advertise need="fun" amount="40"/>
    <gather min="2" max="4"/>
    <graph>
      <turn id="face" next="ready"/>
      <meet id="ready" next="enjoy"/>
      <satisfy id="enjoy" over="20m"/>
    </graph>
  </interaction>
</object>
