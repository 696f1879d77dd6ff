<effect id="brawling" name="Brawling" speed="1.5">
  <asset id="icon" kind="image" file="brawling.svg"/>
</effect>
