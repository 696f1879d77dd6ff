<scene id="sleeping_ladder" name="Sleeping ladder" note="Bed, couch, chair, toilet, floor. Cleo is too fancy for the last two, and stays up.">
  <map>
    ###########
    #.........#
    #.........#
    #.........#
    #.........#
    #.........#
    ###########
  </map>
  <place id="toilet" object="toilet" at="1 1"/>
  <place id="chair" object="chair" at="3 1"/>
  <place id="couch" object="couch" at="5 1"/>
  <place id="bed" object="bed" at="9 1"/>
  <place id="ada" object="colonist" at="1 5">
    <value of="energy" is="10"/>
    <value of="fun" is="100"/>
  </place>
  <place id="bo" object="colonist" at="2 5">
    <value of="energy" is="10"/>
    <value of="fun" is="100"/>
  </place>
  <place id="dev" object="colonist" at="3 5">
    <value of="energy" is="10"/>
    <value of="fun" is="100"/>
  </place>
  <place id="edda" object="colonist" at="4 5">
    <value of="energy" is="10"/>
    <value of="fun" is="100"/>
  </place>
  <place id="gita" object="colonist" at="5 5">
    <value of="energy" is="10"/>
    <value of="fun" is="100"/>
  </place>
  <place id="cleo" object="fancy_colonist" at="6 5">
    <value of="energy" is="10"/>
    <value of="fun" is="100"/>
  </place>
  <expect after="1h" that="users(bed) == 1 and users(couch) == 1 and users(chair) == 1 and users(toilet) == 1 and users(floor) == 1 and cleo.energy &lt; 10"/>
  <expect after="6h30m" that="uses(ada, bed) == 1 and uses(bo, couch, 'sleep') + uses(dev, couch, 'sleep') == 1"/>
  <expect after="6h30m" that="uses(edda, toilet, 'sleep') == 1 and uses(gita, floor) == 1 and uses(cleo, floor) + uses(cleo, toilet, 'sleep') == 0"/>
</scene>
