<curve id="patience_by_age" name="Patience by age" note="How much a quiet pastime appeals at each age.">
  <point at="8" value="0"/>
  <point at="14" value="0.5"/>
  <point at="30" value="1"/>
</curve>
