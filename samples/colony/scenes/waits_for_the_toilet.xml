<scene id="waits_for_the_toilet" name="Waits for the toilet" note="A taken toilet is not an absent one, so the plant is spared.">
  <map>
    ########
    #......#
    #......#
    #......#
    ########
  </map>
  <place id="toilet" object="toilet" at="1 1"/>
  <place id="fern" object="plant" at="6 1"/>
  <place id="ada" object="colonist" at="2 3">
    <value of="bladder" is="20"/>
  </place>
  <place id="bo" object="colonist" at="5 2">
    <value of="bladder" is="20"/>
  </place>
  <expect after="12m" that="uses(ada, toilet) == 1 and uses(bo, toilet) == 1 and uses(bo, fern) == 0"/>
</scene>
