<agent id="fancy_colonist" name="Fancy colonist" extends="colonist" note="Would rather go without than use the bottom of any ladder.">
  <prefer id="never_sleeps_rough" reason="sleep" object="floor toilet" priority="0"/>
  <prefer id="never_eats_rough" reason="eat" object="floor toilet" priority="0"/>
  <prefer id="spares_the_plants" reason="urinate" object="plant" priority="0"/>
  <asset id="icon" kind="image" file="fancy_colonist.svg"/>
</agent>
