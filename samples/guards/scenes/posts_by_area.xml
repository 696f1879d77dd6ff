<scene id="posts_by_area" name="Posts by area" note="Each starts beside the other's post.">
  <map>
    ##############
    #............#
    #............#
    #............#
    #............#
    ##############
  </map>
  <area id="west_wing" from="1 1" to="6 4"/>
  <area id="east_wing" from="7 1" to="12 4"/>
  <place id="west_post" object="post" at="1 1"/>
  <place id="east_post" object="post" at="12 1"/>
  <place id="gus" object="guard" at="11 2" areas="west_wing"/>
  <place id="ida" object="guard" at="2 2" areas="east_wing"/>
  <expect after="4m" that="area(gus) == 'west_wing' and area(ida) == 'east_wing'"/>
  <expect after="1h" that="uses(gus, west_post) > 0 and uses(gus, east_post) + uses(ida, west_post) == 0"/>
</scene>
