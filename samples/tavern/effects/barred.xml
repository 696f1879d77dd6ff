<effect id="barred" name="Barred" note="Thrown out: it wants nothing here any more, and goes home.">
  <accept when="is(object, 'road')"/>
  <asset id="icon" kind="image" file="barred.svg"/>
</effect>
