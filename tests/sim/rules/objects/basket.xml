<object id="basket">
  <interaction id="tidy" items="egg">
    <advertise need="fun" amount="30"/>
    <graph>
      <take id="n1" next="n2"/>
      <satisfy id="n2"/>
    </graph>
  </interaction>
  <interaction id="take" items="egg">
    <serve reason="fetch" priority="10"/>
    <graph>
      <take id="n1"/>
    </graph>
  </interaction>
</object>
