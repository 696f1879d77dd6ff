<object id="desk">
  <attribute id="open" type="flag" value="true"/>
  <attribute id="minutes" type="number" value="10"/>
  <slot id="front" line="1"/>
  <interaction id="ask" when="object.open and me.fun &lt; 60">
    <advertise need="fun" amount="50"/>
    <graph>
      <wait id="n1" for="object.minutes" next="n2"/>
      <satisfy id="n2"/>
    </graph>
  </interaction>
  <interaction id="see" when="object.open">
    <serve reason="visit" priority="10"/>
    <graph>
      <wait id="w" for="object.minutes"/>
    </graph>
  </interaction>
</object>
