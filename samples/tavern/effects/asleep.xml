<effect id="asleep" name="Asleep" note="The other needs all but stand still.">
  <drift need="thirst" times="0.1"/>
  <drift need="hunger" times="0.3"/>
  <drift need="fun" times="0"/>
  <asset id="icon" kind="image" file="asleep.svg"/>
</effect>
