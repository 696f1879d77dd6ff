<object id="fridge" name="Fridge" solid="true" note="Where the cooking chain starts. A delivery fills it once a day.">
  <slot id="door" access="0 1" line="2"/>
  <stock item="groceries" count="12"/>
  <asset id="icon" kind="image" file="fridge.svg"/>
  <asset id="plan" kind="image" file="fridge.svg"/>
  <text key="name" language="de">Kühlschrank</text>
  <text key="take.name" language="de">Zutaten holen</text>
  <text key="snack.name" language="de">Etwas naschen</text>
  <interaction id="take" name="Take groceries" for="resident" items="groceries">
    <serve reason="get_groceries" priority="10"/>
    <graph>
      <turn id="face" to="object" next="rummage"/>
      <wait id="rummage" for="1m" next="take"/>
      <take id="take"/>
    </graph>
  </interaction>
  <interaction id="snack" name="Have a snack" for="resident" items="groceries" weight="0.6">
    <advertise need="hunger" amount="15"/>
    <advertise need="fun" amount="4"/>
    <then reason="throw_away"/>
    <graph>
      <take id="take" next="unwrap"/>
      <consume id="unwrap" items="groceries" next="nibble"/>
      <satisfy id="nibble" over="5m" next="wrapper"/>
      <produce id="wrapper" items="wrapper"/>
    </graph>
  </interaction>
  <main>
    <wait id="next_day" for="24h" next="deliver"/>
    <produce id="deliver" items="groceries" count="max(0, 14 - count(me, 'groceries'))"/>
  </main>
</object>
