<object id="basin" name="Basin" extends="washable" tags="plumbing">
  <slot id="front" access="0 1" line="2"/>
  <asset id="icon" kind="image" file="basin.svg"/>
  <asset id="plan" kind="image" file="basin.svg"/>
  <text key="name" language="de">Waschbecken</text>
  <text key="wash_hands.name" language="de">Hände waschen</text>
  <interaction id="wash_hands" name="Wash hands" interruptible="false">
    <serve reason="wash_hands" priority="20"/>
    <graph>
      <turn id="face" to="object" next="wash"/>
      <satisfy id="wash" need="hygiene" amount="3" over="90s" next="soil"/>
      <call id="soil" graph="soil">
        <with id="by" value="2"/>
      </call>
    </graph>
  </interaction>
</object>
