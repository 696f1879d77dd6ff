<object id="hearth" name="Hearth" size="2 1" solid="true">
  <slot id="left" access="-1 1" capacity="2"/>
  <slot id="middle" access="0 1" capacity="2"/>
  <slot id="right" access="1 1" capacity="2"/>
  <asset id="icon" kind="image" file="hearth.svg"/>
  <asset id="plan" kind="image" file="hearth.svg"/>
  <interaction id="warm_up" name="Sit by the fire">
    <advertise need="fun" amount="15"/>
    <graph>
      <turn id="face" next="bask"/>
      <satisfy id="bask" over="20m"/>
    </graph>
  </interaction>
</object>
