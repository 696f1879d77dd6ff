<object id="ruin">
  <interaction id="mend" when="object.sound">
    <serve reason="hopeless" priority="1"/>
    <graph/>
  </interaction>
  <attribute id="sound" type="flag"/>
  <init>
    <post id="ask" reason="hopeless" what="me"/>
  </init>
</object>
