<object id="jukebox" solid="true">
  <attribute id="mended" type="flag"/>
  <interaction id="play">
    <advertise need="fun" amount="40"/>
    <graph>
      <wait id="choose" for="1m" next="works"/>
      <test id="works" that="object.mended" next="listen"/>
      <satisfy id="listen" over="10m"/>
    </graph>
  </interaction>
</object>
