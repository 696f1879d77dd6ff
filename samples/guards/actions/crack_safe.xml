<action id="crack_safe" name="Crack the safe" for="25m" note="The game's own puzzle. It answers with the number of bars won.">
  <param id="difficulty" type="number" value="1"/>
</action>
