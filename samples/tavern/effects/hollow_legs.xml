<effect id="hollow_legs" name="Hollow legs" note="A trait: borne from the start, and for ever.">
  <drift need="thirst" times="1.5"/>
  <favour need="thirst" times="1.5"/>
  <asset id="icon" kind="image" file="hollow_legs.svg"/>
</effect>
