<object id="bin" name="Bin" extends="washable">
  <asset id="icon" kind="image" file="bin.svg"/>
  <text key="name" language="de">Mülleimer</text>
  <text key="throw_away.name" language="de">Wegwerfen</text>
  <interaction id="throw_away" name="Throw away" when="count(me, 'rubbish') > 0">
    <serve reason="throw_away" priority="10"/>
    <graph>
      <consume id="toss" items="rubbish" count="count(me, 'rubbish')" next="soil"/>
      <call id="soil" graph="soil"/>
    </graph>
  </interaction>
</object>
