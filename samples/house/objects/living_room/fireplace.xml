<object id="fireplace" name="Fireplace" size="2 1" solid="true" note="For rainy days and evenings.">
  <attribute id="decor" name="Decor" type="number" value="6"/>
  <slot id="hearth" access="0 1, 1 1" capacity="2"/>
  <asset id="icon" kind="image" file="fireplace.svg"/>
  <asset id="plan" kind="image" file="fireplace.svg"/>
  <text key="name" language="de">Kamin</text>
  <text key="warm_up.name" language="de">Sich aufwärmen</text>
  <interaction id="warm_up" name="Warm up" when="world.raining or world.hour >= 20">
    <advertise need="comfort" amount="20"/>
    <graph>
      <turn id="face" face="back" next="bask"/>
      <satisfy id="bask" over="15m"/>
    </graph>
  </interaction>
</object>
