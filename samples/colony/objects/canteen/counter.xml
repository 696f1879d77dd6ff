<object id="counter" name="Counter" size="2 1" solid="true" note="Serves a line of five. The galley sends up fresh meatballs every six hours.">
  <slot id="front" access="0 1" line="4" wait="20m"/>
  <stock item="meatballs" count="5"/>
  <asset id="icon" kind="image" file="counter.svg"/>
  <asset id="plan" kind="image" file="counter.svg"/>
  <interaction id="collect" name="Be served" for="human" items="food">
    <serve reason="find_food" priority="40"/>
    <graph>
      <call id="collect" graph="collect">
        <with id="delay" value="2m"/>
      </call>
    </graph>
  </interaction>
  <main>
    <wait id="next_sitting" for="6h" next="refill"/>
    <produce id="refill" items="meatballs" count="max(0, 5 - count(me, 'meatballs'))"/>
  </main>
</object>
