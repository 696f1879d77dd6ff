<scene id="night" name="A night at the Goose" start="18:00" length="8h" note="From early evening until the last guest has left or gone to bed.">
  <map z="-3">
    ########
    #......#
    #......#
    #......#
    #......#
    #......#
    ########
  </map>
  <map>
    ######################
    #......#.............#
    #......#.............#
    #....................#
    #......#.............#
    #......#.............#
    ########.............#
    #....................#
    #....................#
    #....................#
    #....................#
    #....................#
    ###########.##########
    ......................
    ......................
  </map>
  <map z="3">
    ######################
    #.........#...#...#..#
    #.........#...#...#..#
    #.........#...#...#..#
    #####.######.###.##..#
    #....................#
    #....................#
    ########.###.###.#####
    #######...#...#...####
    #######...#...#...####
    #######...#...#...####
    ######################
  </map>
  <area id="cellar" from="1 1 -3" to="6 5 -3"/>
  <area id="kitchen" from="1 1" to="6 5"/>
  <area id="taproom" from="1 1" to="20 11"/>
  <area id="street" from="0 13" to="21 14"/>
  <area id="upstairs" from="1 1 3" to="20 10 3"/>

  <place id="cask" object="cask" at="4 1 -3"/>
  <place id="larder" object="larder" at="6 1 -3"/>

  <place id="pot" object="pot" at="1 1"><stock item="stew" count="1"/></place>
  <place id="washtub" object="washtub" at="5 1"/>
  <place id="cellar_stairs" object="cellar_stairs" at="1 4"/>
  <place id="kitchen_door" object="door" at="7 3" facing="east"/>
  <place id="keg" object="keg" at="11 1"/>
  <place id="bar" object="bar" at="10 3"/>
  <place id="hearth" object="hearth" at="16 1"/>
  <place id="stairs" object="stairs" at="20 3"/>
  <place id="window_table" object="table" at="3 9"/>
  <place id="middle_table" object="table" at="7 9"/>
  <place id="fireside_table" object="table" at="16 5"/>
  <place id="cards" object="card_table" at="17 9"/>
  <place id="front_door" object="front_door" at="11 12"/>
  <place id="road" object="road" at="1 14"/>
  <place id="bell" object="bell"/>

  <place id="staff_door" object="door" at="5 4 3"><value of="private" is="true"/></place>
  <place id="cot_1" object="cot" at="1 1 3"/>
  <place id="cot_2" object="cot" at="3 1 3"/>
  <place id="cot_3" object="cot" at="6 1 3"/>
  <place id="cot_4" object="cot" at="8 1 3"/>
  <place id="door_1" object="door" at="12 4 3"/>
  <place id="bed_1" object="bed" at="11 1 3"/>
  <place id="door_2" object="door" at="16 4 3"/>
  <place id="bed_2" object="bed" at="15 1 3"/>
  <place id="door_3" object="door" at="16 7 3"/>
  <place id="bed_3" object="bed" at="15 9 3"/>
  <place id="door_4" object="door" at="12 7 3"/>
  <place id="bed_4" object="bed" at="11 9 3"/>
  <place id="door_5" object="door" at="8 7 3"/>
  <place id="bed_5" object="bed" at="7 9 3"/>

  <place id="nell" object="waiter" at="9 2"/>
  <place id="wat" object="waiter" at="13 2">
    <works reason="wash_up" priority="55" when="hours(15, 2)"/>
  </place>
  <place id="marge" object="cook" at="3 2"/>
  <place id="bruno" object="bouncer" at="13 10"/>
  <place id="odo" object="sot" at="10 6"><value of="thirst" is="30"/><bear effect="drunk" stacks="2"/></place>
  <place id="ida" object="traveller" at="6 7"><value of="thirst" is="70"/></place>
  <place id="piers" object="guest" at="15 9"><value of="thirst" is="90"/><value of="fun" is="35"/><value of="hunger" is="80"/></place>
  <place id="joan" object="guest" at="18 7"><value of="thirst" is="90"/><value of="fun" is="35"/><value of="hunger" is="80"/></place>
  <place id="hob" object="guest" at="19 10"><value of="thirst" is="90"/><value of="fun" is="35"/><value of="hunger" is="80"/></place>

  <expect always="true" that="how_many('guest', cask, 10) == 0"/>
  <expect that="world.till > 100"/>
  <aim id="takings" name="Takings" that="world.till" from="300" to="400"/>
  <aim id="fed" name="Guests are fed" that="average('guest', 'hunger')" from="65"/>
  <aim id="watered" name="Guests are not left thirsty" that="average('guest', 'thirst')" from="65"/>
  <aim id="rowdy" name="A brawl or two" that="world.brawls" from="0.5" to="3"/>
</scene>
