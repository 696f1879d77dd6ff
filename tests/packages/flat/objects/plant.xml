<object id="plant" solid="true">
  <interaction id="water">
    <serve reason="urinate" priority="10"/>
    <graph>
      <satisfy id="relieve" need="bladder" amount="60" over="2m"/>
    </graph>
  </interaction>
</object>
