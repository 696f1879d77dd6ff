<object id="fridge" amends="true" note="Now takes in the harvest, which becomes groceries.">
  <text key="put_away.name" language="de">Gemüse einräumen</text>
  <interaction id="put_away" name="Put vegetables away" when="count(me, 'vegetables') > 0">
    <serve reason="put_away" priority="10"/>
    <graph>
      <turn id="face" to="object" next="trim"/>
      <wait id="trim" for="3m" next="fill"/>
      <produce id="fill" on="object" items="groceries" count="count(me, 'vegetables')" next="empty_basket"/>
      <consume id="empty_basket" items="vegetables" count="count(me, 'vegetables')"/>
    </graph>
  </interaction>
</object>
