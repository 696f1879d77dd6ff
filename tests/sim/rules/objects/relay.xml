<object id="relay">
  <interaction id="pass">
    <graph>
      <push id="n1" what="near(me, 'post', 50)" interaction="visit"/>
    </graph>
  </interaction>
</object>
