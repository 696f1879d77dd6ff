<scene id="cooking_chain" name="From fridge to dishes" start="15:00" note="One hungry adult goes to the fridge, the stove, the table and the sink, in that order.">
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
  <place id="theo" object="theo" at="2 4">
    <value of="hunger" is="15"/>
  </place>
  <expect after="8m" that="uses(theo, fridge, 'take') == 1 and users(stove) == 1"/>
  <expect after="25m" that="uses(theo, stove, 'cook') == 1 and distance(theo, chair) == 0"/>
  <expect after="50m" that="uses(theo, table, 'eat') == 1 and uses(theo, sink, 'wash_up') == 1 and theo.hunger > 60"/>
  <expect after="50m" that="count(theo, 'dirty_plate') == 0 and count(stove, 'meal') == 1"/>
</scene>
