<object id="bathtub" name="Bathtub" extends="washable" tags="plumbing" size="2 1" note="Slower than the shower but more comfortable. Children splash.">
  <slot id="tub" access="0 1, 1 1" seat="0.5 0" facing="east"/>
  <asset id="icon" kind="image" file="bathtub.svg"/>
  <asset id="plan" kind="image" file="bathtub.svg"/>
  <text key="name" language="de">Badewanne</text>
  <text key="bathe.name" language="de">Baden</text>
  <interaction id="bathe" name="Take a bath" for="resident" when="me.hygiene &lt; 55" attenuation="0.03" interruptible="false">
    <advertise need="hygiene" amount="60"/>
    <advertise need="comfort" amount="15"/>
    <graph>
      <mount id="get_in" next="soak"/>
      <satisfy id="soak" over="25m" next="get_out"/>
      <dismount id="get_out" next="soil"/>
      <call id="soil" graph="soil" next="splashed"/>
      <test id="splashed" that="is(me, 'child')" next="puddle" else="dry"/>
      <create id="puddle" object="puddle"/>
      <succeed id="dry"/>
    </graph>
  </interaction>
</object>
