<scene id="children_do_not_cook" name="Children do not cook" start="15:00" note="Pip makes a sandwich and leaves the plate in the sink.">
  <map>
    ##########
    #........#
    #........#
    #........#
    #........#
    ##########
  </map>
  <place id="fridge" object="fridge" at="1 1"/>
  <place id="counter" object="counter" at="2 1"/>
  <place id="stove" object="stove" at="3 1"/>
  <place id="sink" object="kitchen_sink" at="4 1"/>
  <place id="table" object="dining_table" at="6 3"/>
  <place id="chair" object="dining_chair" at="6 2"/>
  <place id="pip" object="pip" at="2 4">
    <value of="hunger" is="15"/>
  </place>
  <expect after="45m" that="uses(pip, counter, 'sandwich') == 1 and uses(pip, stove) == 0 and count(sink, 'dirty_plate') == 1"/>
</scene>
