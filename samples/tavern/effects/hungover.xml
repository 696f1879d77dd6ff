<effect id="hungover" name="Hungover" for="3h" speed="0.8">
  <favour need="fun" times="0.5"/>
  <asset id="icon" kind="image" file="hungover.svg"/>
</effect>
