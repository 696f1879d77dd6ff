<object id="stereo" name="Stereo" solid="true" note="Dancers move about the room in front of it.">
  <slot id="dance_floor" access="0 1" capacity="3"/>
  <asset id="icon" kind="image" file="stereo.svg"/>
  <text key="name" language="de">Stereoanlage</text>
  <text key="dance.name" language="de">Tanzen</text>
  <interaction id="dance" name="Dance" when="not world.night" lockout="1h">
    <advertise need="fun" amount="16"/>
    <graph>
      <local id="songs" type="number"/>
      <go id="step" roam="2" next="dance" else="dance"/>
      <satisfy id="dance" need="fun" amount="4" over="3m" next="count"/>
      <set id="count" variable="songs" to="songs + 1" next="another"/>
      <test id="another" that="songs &lt; 4" next="step" else="bow"/>
      <succeed id="bow"/>
    </graph>
  </interaction>
</object>
