<scene id="plant_without_a_toilet" name="No toilet" note="The plant, well before it is urgent.">
  <map>
    ########
    #......#
    #......#
    #......#
    ########
  </map>
  <place id="fern" object="plant" at="6 1"/>
  <place id="ada" object="colonist" at="1 2">
    <value of="bladder" is="20"/>
  </place>
  <expect after="5m" that="uses(ada, fern) == 1 and uses(ada, floor) == 0"/>
</scene>
