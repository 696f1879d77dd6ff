<object id="hammock" name="Hammock" solid="true">
  <slot id="net" access="-1 0"/>
  <interaction id="nap" name="Take a nap">
    <advertise need="energy" amount="80"/>
    <serve reason="rest" priority="10"/>
    <graph>
      <mount id="lie" next="doze"/>
      <satisfy id="doze" over="2m" next="rise"/>
      <dismount id="rise"/>
    </graph>
  </interaction>
</object>
