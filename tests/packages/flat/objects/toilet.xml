<object id="toilet" solid="true">
  <interaction id="use">
    <serve reason="urinate" priority="30"/>
    <graph>
      <satisfy id="relieve" need="bladder" amount="60" over="2m"/>
    </graph>
  </interaction>
</object>
