<effect id="tipsy" for="10m" stacks="3" speed="0.8" then="sore">
  <drift need="cheer" times="2"/>
  <favour need="cheer" times="1.5"/>
</effect>
