<object id="dispenser" name="Dispenser" solid="true" note="Serves one at a time from a stock that refills, while others wait in line.">
  <slot id="front" access="0 1" line="3"/>
  <stock item="snack" count="5"/>
  <asset id="icon" kind="image" file="icon.svg"/>
  <interaction id="get_snack" name="Get a snack" items="snack">
    <advertise need="hunger" amount="40"/>
    <graph>
      <turn id="face" to="object" next="take"/>
      <take id="take" next="unwrap"/>
      <consume id="unwrap" items="snack" next="eat"/>
      <satisfy id="eat" over="5m"/>
    </graph>
  </interaction>
  <main>
    <wait id="pause" for="4h" next="refill"/>
    <produce id="refill" items="snack" count="max(0, 5 - count(me, 'snack'))"/>
  </main>
</object>
