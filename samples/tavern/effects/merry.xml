<effect id="merry" name="Merry" for="1h" note="After a win at cards.">
  <drift need="fun" times="0" plus="5"/>
  <asset id="icon" kind="image" file="merry.svg"/>
</effect>
