<effect id="mood" name="Mood" for="2h" stacks="3" speed="1.1" note="An Apply node brings it on. It stacks, changes tastes, and wears off.">
  <drift need="fun" times="0.5"/>
  <favour need="fun" times="1.5"/>
  <asset id="icon" kind="image" file="icon.svg"/>
</effect>
