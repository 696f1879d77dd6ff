<curve id="play_by_age" name="Play by age" note="How much a toy appeals at each age.">
  <point at="3" value="1"/>
  <point at="10" value="1"/>
  <point at="18" value="0"/>
</curve>
