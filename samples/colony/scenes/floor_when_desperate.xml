<scene id="floor_when_desperate" name="No toilet and no plant" note="The floor, but only when desperate; the robot mops up.">
  <map>
    ########
    #......#
    #......#
    #......#
    ########
  </map>
  <place id="ada" object="colonist" at="1 2">
    <value of="bladder" is="8"/>
  </place>
  <place id="sweep" object="robot" at="6 2"/>
  <expect after="18m" that="uses(ada, floor) == 0"/>
  <expect after="21m30s" that="uses(ada, floor, 'wet') == 1 and near(ada, 'puddle', 1) != none"/>
  <expect after="45m" that="near(ada, 'puddle', 9) == none"/>
</scene>
