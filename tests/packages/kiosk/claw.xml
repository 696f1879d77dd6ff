<object id="claw" name="Claw &lt;b&gt; machine">
  <interaction id="play">
    <advertise need="fun" amount="3"/>
    <graph>
      <wait id="steer" for="10m" next="grab"/>
      <test id="grab" that="random(0, 1) > 0.7" next="win"/>
      <satisfy id="win" over="1m"/>
    </graph>
  </interaction>
</object>
