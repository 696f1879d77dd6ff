<effect id="weary" name="Weary" need="energy" below="25" above="50" speed="0.75">
  <favour need="fun" times="0.6"/>
  <asset id="icon" kind="image" file="weary.svg"/>
</effect>
