<object id="tap">
  <slot id="spout" line="3" line_step="1 0"/>
  <interaction id="drink">
    <advertise need="fun" amount="20"/>
    <serve reason="drink" priority="10"/>
    <graph>
      <mount id="sit" next="sip"/>
      <satisfy id="sip" over="1m"/>
    </graph>
  </interaction>
</object>
