<scene id="hates_red_beds" name="Hates red beds" note="Otto walks past the red bed. Bo takes it, and Dev has a favourite of his own.">
  <map>
    ###########
    #.........#
    #.........#
    #.........#
    #.........#
    ###########
  </map>
  <place id="red" object="red_bed" at="1 1"/>
  <place id="blue" object="bed" at="6 1"/>
  <place id="favourite" object="bed" at="9 1"/>
  <place id="otto" object="picky_colonist" at="1 4">
    <value of="energy" is="10"/>
  </place>
  <place id="dev" object="colonist" at="2 4">
    <value of="energy" is="10"/>
    <prefer reason="sleep" what="favourite" priority="60"/>
  </place>
  <place id="bo" object="colonist" at="7 4">
    <value of="energy" is="10"/>
  </place>
  <expect after="5m" that="distance(otto, blue) == 0 and distance(bo, red) == 0 and distance(dev, favourite) == 0"/>
</scene>
