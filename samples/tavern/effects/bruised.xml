<effect id="bruised" name="Bruised" for="2h" speed="0.8">
  <favour object="card_table" times="0"/>
  <asset id="icon" kind="image" file="bruised.svg"/>
</effect>
