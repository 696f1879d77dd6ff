<object id="chest">
  <interaction id="take" items="egg stew">
    <serve reason="fetch" priority="10"/>
    <graph>
      <take id="n1"/>
    </graph>
  </interaction>
</object>
