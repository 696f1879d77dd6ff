<effect id="want" name="Want" need="hunger" below="10" above="30" speed="0.6" note="Comes by itself while a need is low, and slows its bearer.">
  <asset id="icon" kind="image" file="icon.svg"/>
</effect>
