<object id="bell" name="Bell" solid="true">
  <attribute id="echoes" type="number"/>
  <slot id="rope" access="0 1"/>
  <asset id="icon" kind="image" file="bell.svg"/>
  <text key="name" language="de">Glöckchen</text>
  <interaction id="ring" name="Ring the bell">
    <graph>
      <animate id="pull" animation="pull_rope" for="30s" next="sound"/>
      <act id="sound" action="chime" into="object.echoes">
        <with id="times" value="3"/>
      </act>
    </graph>
  </interaction>
  <interaction id="force" name="Ring the storm warning" when="world.raining">
    <graph>
      <wait id="pull" for="1m"/>
    </graph>
  </interaction>
</object>
