<graph id="doze" name="Doze" note="Better places give more rest in an hour.">
  <param id="rest" name="Energy gained" type="number" value="20"/>
  <param id="length" name="Length" type="number" value="3h"/>
  <satisfy id="sleep" need="energy" amount="rest" over="length"/>
</graph>
