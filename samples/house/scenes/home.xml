<scene id="home" name="Home" start="07:00" length="24h" note="An ordinary day, from breakfast to breakfast.">
  <map>
    ####################
    #......#....#......#
    #......#....#......#
    #......#....#......#
    #......#....#......#
    #####.###.###.######
    #.......#..........#
    #..................#
    #..................#
    #.......#..........#
    #.......#..........#
    #.......#..........#
    #.......###.########
    #.......#...........
    #########...........
  </map>
  <map z="3">
    ####################
    ####################
    ####################
    ####################
    ####################
    ####################
    #########..........#
    #########..........#
    #########..........#
    #########...#......#
    #########..........#
    #########..........#
    ####################
  </map>
  <area id="bedroom" name="Bedroom" from="1 1" to="6 4"/>
  <area id="bathroom" name="Bathroom" from="8 1" to="11 4"/>
  <area id="pips_room" name="Pip's room" from="13 1" to="18 4"/>
  <area id="kitchen" name="Kitchen" from="1 6" to="7 13"/>
  <area id="living_room" name="Living room" from="9 6" to="18 11"/>
  <area id="porch" name="Porch" from="9 13" to="19 14"/>
  <area id="loft" name="Loft" from="9 6 3" to="18 11 3"/>
  <place id="double_bed" object="double_bed" at="2 1"/>
  <place id="wardrobe" object="wardrobe" at="5 1"/>
  <place id="desk" object="desk" at="2 4" facing="north"/>
  <place id="toilet" object="toilet" at="8 1"/>
  <place id="bathtub" object="bathtub" at="10 1"/>
  <place id="basin" object="basin" at="8 4" facing="east"/>
  <place id="shower" object="shower" at="11 4" facing="west"/>
  <place id="pips_bed" object="child_bed" at="18 1"/>
  <place id="toy_box" object="toy_box" at="13 1"/>
  <place id="rocking_horse" object="rocking_horse" at="16 4"/>
  <place id="aquarium" object="aquarium" at="15 1"/>
  <place id="fridge" object="fridge" at="1 6"/>
  <place id="counter" object="counter" at="2 6"/>
  <place id="stove" object="stove" at="3 6"/>
  <place id="sink" object="kitchen_sink" at="4 6"/>
  <place id="coffee_machine" object="coffee_machine" at="7 6"/>
  <place id="bin" object="bin" at="1 8" facing="east"/>
  <place id="table" object="dining_table" at="3 9"/>
  <place id="chair_1" object="dining_chair" at="3 8"/>
  <place id="chair_2" object="dining_chair" at="4 8"/>
  <place id="chair_3" object="dining_chair" at="2 9" facing="east"/>
  <place id="easel" object="easel" at="7 12" facing="west"/>
  <place id="fern" object="houseplant" at="1 13"/>
  <place id="rug" object="rug" at="16 7"/>
  <place id="television" object="television" at="16 6"/>
  <place id="sofa" object="sofa" at="18 9" facing="north"/>
  <place id="stereo" object="stereo" at="18 6"/>
  <place id="bookshelf" object="bookshelf" at="10 6"/>
  <place id="piano" object="piano" at="9 11" facing="east"/>
  <place id="telephone" object="telephone" at="12 6"/>
  <place id="armchair" object="armchair" at="14 9"/>
  <place id="fireplace" object="fireplace" at="14 11" facing="north"/>
  <place id="palm" object="houseplant" at="18 11"/>
  <place id="front_door" object="front_door" at="11 12"/>
  <place id="bench" object="bench" at="13 13"/>
  <place id="mailbox" object="mailbox" at="17 13"/>
  <place id="gate" object="gate" at="19 13" facing="west"/>
  <place id="maya" object="maya" at="4 3">
    <value of="hunger" is="79"/>
    <value of="fun" is="35"/>
    <value of="comfort" is="65"/>
    <value of="social" is="80"/>
  </place>
  <place id="theo" object="theo" at="6 10">
    <value of="hunger" is="35"/>
    <value of="hygiene" is="45"/>
  </place>
  <place id="pip" object="pip" at="17 2">
    <value of="bladder" is="25"/>
    <value of="hunger" is="78"/>
    <value of="fun" is="40"/>
  </place>
  <place id="bathroom_door" object="bathroom_door" at="9 5"/>
  <place id="stairs" object="stairs" at="12 9"/>
  <place id="telescope" object="telescope" at="17 6 3"/>
  <expect after="2h" that="uses(maya, table) == 1 and uses(theo, table) == 1 and uses(pip, table) == 1"/>
  <expect after="18h" that="users(double_bed) == 2 and users(pips_bed) == 1"/>
  <expect that="uses(maya, floor) + uses(theo, floor) + uses(pip, floor) == 0"/>
</scene>
