<object id="bench" name="Bench" tags="refreshment" size="2 1" solid="true">
  <slot id="left" access="0 1"/>
  <slot id="right" access="1 1" seat="1 0"/>
  <asset id="icon" kind="image" file="bench.svg"/>
  <asset id="plan" kind="image" file="bench.svg"/>
  <interaction id="rest" name="Rest">
    <advertise need="alertness" amount="50"/>
    <graph>
      <mount id="sit" next="rest"/>
      <satisfy id="rest" over="10m"/>
    </graph>
  </interaction>
</object>
