<object id="toilet" name="Toilet" extends="washable" tags="plumbing">
  <slot id="seat" access="0 1" line="2"/>
  <asset id="icon" kind="image" file="toilet.svg"/>
  <asset id="plan" kind="image" file="toilet.svg"/>
  <text key="name" language="de">Toilette</text>
  <text key="use.name" language="de">Toilette benutzen</text>
  <interaction id="use" name="Use toilet" interruptible="false">
    <advertise need="bladder" amount="100"/>
    <serve reason="urinate" priority="30"/>
    <then reason="wash_hands"/>
    <graph>
      <mount id="sit" next="relieve"/>
      <satisfy id="relieve" over="4m" next="stand"/>
      <dismount id="stand" next="soil"/>
      <call id="soil" graph="soil">
        <with id="by" value="5"/>
      </call>
    </graph>
  </interaction>
</object>
