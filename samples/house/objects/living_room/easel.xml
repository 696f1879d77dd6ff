<object id="easel" name="Easel" solid="true">
  <attribute id="decor" name="Decor" type="number" value="6"/>
  <attribute id="paintings" name="Paintings finished" type="number"/>
  <slot id="canvas" access="0 1"/>
  <asset id="icon" kind="image" file="easel.svg"/>
  <text key="name" language="de">Staffelei</text>
  <text key="paint.name" language="de">Malen</text>
  <text key="commission.name" language="de">Einen Auftrag malen</text>
  <interaction id="paint" name="Paint" for="resident" when="not world.night and not world.office_hours">
    <advertise need="fun" amount="25" scale="me.creative"/>
    <graph>
      <turn id="face" to="object" next="paint"/>
      <satisfy id="paint" over="35m"/>
    </graph>
  </interaction>
  <interaction id="commission" name="Paint a commission" for="adult">
    <serve reason="work" priority="10"/>
    <graph>
      <turn id="face" to="object" next="paint"/>
      <animate id="paint" animation="paint" for="45m" next="sign"/>
      <set id="sign" variable="object.paintings" to="object.paintings + 1"/>
    </graph>
  </interaction>
</object>
