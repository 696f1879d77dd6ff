<object id="dining_chair" name="Dining chair" tags="seat">
  <asset id="icon" kind="image" file="dining_chair.svg"/>
  <asset id="plan" kind="image" file="dining_chair.svg"/>
  <text key="name" language="de">Stuhl</text>
  <text key="sit.name" language="de">Sich setzen</text>
  <interaction id="sit" name="Sit">
    <serve reason="sit_at_table" priority="10" when="distance(object, target) &lt; 2"/>
    <serve reason="sit" priority="5" when="target == none"/>
    <graph>
      <mount id="sit"/>
    </graph>
  </interaction>
</object>
