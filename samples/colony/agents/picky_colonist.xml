<agent id="picky_colonist" name="Picky colonist" extends="colonist" note="Hates red beds.">
  <accept id="no_red_beds" reason="sleep" when="object.colour != 'red'"/>
  <asset id="icon" kind="image" file="picky_colonist.svg"/>
</agent>
