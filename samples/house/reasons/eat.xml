<reason id="eat" name="Eat" patience="20m" note="The head of the cooking chain: table, stove, fridge, and the sink afterwards.">
  <trigger id="starving" need="hunger" below="20" for="resident"/>
  <trigger id="mealtime" need="hunger" below="75" when="world.mealtime" every="5m" for="resident" urgency="25"/>
</reason>
