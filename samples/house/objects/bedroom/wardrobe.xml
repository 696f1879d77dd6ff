<object id="wardrobe" name="Wardrobe" size="2 1" solid="true">
  <slot id="doors" access="0 1, 1 1"/>
  <asset id="icon" kind="image" file="wardrobe.svg"/>
  <asset id="plan" kind="image" file="wardrobe.svg"/>
  <text key="name" language="de">Kleiderschrank</text>
  <text key="change.name" language="de">Sich umziehen</text>
  <interaction id="change" name="Change clothes" for="adult" lockout="6h">
    <advertise need="hygiene" amount="8"/>
    <advertise need="comfort" amount="8"/>
    <graph>
      <turn id="face" face="back" next="change"/>
      <satisfy id="change" over="5m"/>
    </graph>
  </interaction>
</object>
