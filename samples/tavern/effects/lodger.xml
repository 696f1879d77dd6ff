<effect id="lodger" name="Lodger" for="12h" note="Has paid for a room.">
  <asset id="icon" kind="image" file="lodger.svg"/>
</effect>
