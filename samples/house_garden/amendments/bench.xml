<object id="bench" amends="true" note="With a bird bath in sight, there is something to watch.">
  <text key="watch_birds.name" language="de">Vögel beobachten</text>
  <interaction id="watch_birds" name="Watch the birds" when="near(object, 'bird_bath', 6) != none and not world.raining and not world.night" attenuation="0.05">
    <advertise need="fun" amount="14"/>
    <graph>
      <mount id="sit" next="watch"/>
      <satisfy id="watch" over="20m"/>
    </graph>
  </interaction>
</object>
