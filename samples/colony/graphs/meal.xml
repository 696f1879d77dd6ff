<graph id="meal" name="Eat a meal">
  <consume id="bite" items="food" next="chew"/>
  <satisfy id="chew" need="hunger" amount="60" over="15m"/>
</graph>
