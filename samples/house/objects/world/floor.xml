<object id="floor" name="Floor" physical="false" auto="true" note="The last rung of two ladders.">
  <asset id="icon" kind="image" file="floor.svg"/>
  <text key="name" language="de">Fußboden</text>
  <text key="accident.name" language="de">In die Hose machen</text>
  <text key="collapse.name" language="de">Umfallen</text>
  <interaction id="accident" name="Have an accident">
    <serve reason="urinate" priority="1" when="me.bladder &lt; 2"/>
    <graph>
      <satisfy id="relieve" need="bladder" amount="100" over="1m" next="shame"/>
      <satisfy id="shame" need="hygiene" amount="-60" next="puddle"/>
      <create id="puddle" object="puddle"/>
    </graph>
  </interaction>
  <interaction id="collapse" name="Pass out">
    <serve reason="sleep" priority="1" when="me.energy &lt; 8"/>
    <graph>
      <satisfy id="doze" need="energy" amount="25" over="3h" next="ache"/>
      <satisfy id="ache" need="comfort" amount="-20"/>
    </graph>
  </interaction>
</object>
