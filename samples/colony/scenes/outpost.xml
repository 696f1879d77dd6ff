<scene id="outpost" name="Outpost" start="08:00" length="24h" note="Twenty colonists and eight beds. The corridors leave by all four sides, so copies of the map join up.">
  <map>
    ###############..###############
    #.............#..#.....#.......#
    #.............#..#.....#.......#
    #.............#..#.....#.......#
    #.............#..#.....#.......#
    #................#.....#.......#
    #.............#..#.....#.......#
    #.............#..#.....#.......#
    #.............#..#.....#.......#
    #######.#######..###.#####..####
    ................................
    ................................
    ######..#######..######..#######
    #.............#..#.............#
    #.............#..#.............#
    #.............#..#.............#
    #..............................#
    #..............................#
    #.............#..#.............#
    #.............#..#.............#
    #.............#..#.............#
    ###############..###############
  </map>
  <area id="dormitory" name="Dormitory" from="1 1" to="13 8"/>
  <area id="washroom" name="Washroom" from="18 1" to="22 8"/>
  <area id="lounge" name="Lounge" from="24 1" to="30 8"/>
  <area id="canteen" name="Canteen" from="1 13" to="13 20"/>
  <area id="workshop" name="Workshop" from="18 13" to="30 20"/>
  <place id="bed_1" object="bed" at="2 1"/>
  <place id="bed_2" object="bed" at="4 1"/>
  <place id="bed_3" object="red_bed" at="10 1"/>
  <place id="bed_4" object="bed" at="12 1"/>
  <place id="bed_5" object="bed" at="2 8" facing="north"/>
  <place id="bed_6" object="red_bed" at="4 8" facing="north"/>
  <place id="bed_7" object="red_bed" at="10 8" facing="north"/>
  <place id="bed_8" object="bed" at="12 8" facing="north"/>
  <place id="locker_ada" object="locker" at="2 4" facing="north" owner="ada"/>
  <place id="locker_bo" object="locker" at="3 4" facing="north" owner="bo"/>
  <place id="locker_cleo" object="locker" at="4 4" facing="north" owner="cleo"/>
  <place id="locker_dev" object="locker" at="5 4" facing="north" owner="dev"/>
  <place id="locker_edda" object="locker" at="6 4" facing="north" owner="edda"/>
  <place id="locker_finn" object="locker" at="8 4" facing="north" owner="finn"/>
  <place id="locker_gita" object="locker" at="9 4" facing="north" owner="gita"/>
  <place id="locker_hal" object="locker" at="10 4" facing="north" owner="hal"/>
  <place id="locker_ines" object="locker" at="11 4" facing="north" owner="ines"/>
  <place id="locker_jun" object="locker" at="12 4" facing="north" owner="jun"/>
  <place id="locker_kit" object="locker" at="2 5" owner="kit"/>
  <place id="locker_lena" object="locker" at="3 5" owner="lena"/>
  <place id="locker_milo" object="locker" at="4 5" owner="milo"/>
  <place id="locker_nia" object="locker" at="5 5" owner="nia"/>
  <place id="locker_otto" object="locker" at="6 5" owner="otto"/>
  <place id="locker_priya" object="locker" at="8 5" owner="priya"/>
  <place id="locker_quinn" object="locker" at="9 5" owner="quinn"/>
  <place id="locker_rosa" object="locker" at="10 5" owner="rosa"/>
  <place id="locker_sam" object="locker" at="11 5" owner="sam"/>
  <place id="locker_tove" object="locker" at="12 5" owner="tove"/>
  <place id="toilet_1" object="toilet" at="18 1"/>
  <place id="toilet_2" object="toilet" at="20 1"/>
  <place id="toilet_3" object="toilet" at="22 1"/>
  <place id="sink_1" object="sink" at="18 6" facing="east"/>
  <place id="sink_2" object="sink" at="22 6" facing="west"/>
  <place id="arcade_1" object="arcade" at="24 1"/>
  <place id="arcade_2" object="arcade" at="26 1"/>
  <place id="telescope" object="telescope" at="29 1"/>
  <place id="couch_1" object="couch" at="24 6" facing="east"/>
  <place id="couch_2" object="couch" at="30 5" facing="west"/>
  <place id="reading_chair" object="chair" at="27 5"/>
  <place id="fern" object="plant" at="30 8"/>
  <place id="palm" object="plant" at="13 13"/>
  <place id="oven" object="oven" at="1 13"/>
  <place id="counter" object="counter" at="3 13"/>
  <place id="fridge" object="fridge" at="9 13"/>
  <place id="vending_machine" object="vending_machine" at="11 13"/>
  <place id="table_1" object="table" at="3 18"/>
  <place id="chair_1" object="chair" at="2 18" facing="east"/>
  <place id="chair_2" object="chair" at="4 18" facing="west"/>
  <place id="table_2" object="table" at="7 18"/>
  <place id="chair_3" object="chair" at="6 18" facing="east"/>
  <place id="chair_4" object="chair" at="8 18" facing="west"/>
  <place id="table_3" object="table" at="11 18"/>
  <place id="chair_5" object="chair" at="10 18" facing="east"/>
  <place id="chair_6" object="chair" at="12 18" facing="west"/>
  <place id="drill_1" object="drill" at="26 13"/>
  <place id="drill_2" object="drill" at="29 13"/>
  <place id="workbench_1" object="workbench" at="18 13"/>
  <place id="workbench_2" object="workbench" at="21 13"/>
  <place id="workbench_3" object="workbench" at="30 17" facing="west"/>
  <place id="shelf" object="shelf" at="21 16"/>
  <place id="planter_1" object="planter" at="19 20" facing="north"/>
  <place id="planter_2" object="planter" at="22 20" facing="north"/>
  <place id="planter_3" object="planter" at="25 20" facing="north"/>
  <place id="planter_4" object="planter" at="28 20" facing="north"/>
  <place id="charger" object="charger" at="30 20"/>
  <place id="ada" name="Ada" object="colonist" at="7 3">
    <value of="bladder" is="97"/>
    <value of="energy" is="15"/>
    <value of="hunger" is="29"/>
    <value of="fun" is="41"/>
  </place>
  <place id="bo" name="Bo" object="colonist" at="15 7">
    <value of="bladder" is="45"/>
    <value of="energy" is="30"/>
    <value of="hunger" is="68"/>
    <value of="fun" is="68"/>
  </place>
  <place id="cleo" name="Cleo" object="fancy_colonist" at="27 3">
    <value of="bladder" is="73"/>
    <value of="energy" is="39"/>
    <value of="hunger" is="47"/>
    <value of="fun" is="35"/>
  </place>
  <place id="dev" name="Dev" object="colonist" at="5 15">
    <value of="bladder" is="100"/>
    <value of="energy" is="54"/>
    <value of="hunger" is="26"/>
    <value of="fun" is="62"/>
  </place>
  <place id="edda" name="Edda" object="colonist" at="24 16">
    <value of="bladder" is="49"/>
    <value of="energy" is="63"/>
    <value of="hunger" is="65"/>
    <value of="fun" is="89"/>
  </place>
  <place id="finn" name="Finn" object="timid_colonist" at="8 10">
    <value of="bladder" is="77"/>
    <value of="energy" is="78"/>
    <value of="hunger" is="44"/>
    <value of="fun" is="56"/>
  </place>
  <place id="gita" name="Gita" object="colonist" at="20 5">
    <value of="bladder" is="25"/>
    <value of="energy" is="87"/>
    <value of="hunger" is="83"/>
    <value of="fun" is="83"/>
  </place>
  <place id="hal" name="Hal" object="colonist" at="9 16">
    <value of="bladder" is="53"/>
    <value of="energy" is="22"/>
    <value of="hunger" is="62"/>
    <value of="fun" is="50"/>
  </place>
  <place id="ines" name="Ines" object="colonist" at="21 18">
    <value of="bladder" is="81"/>
    <value of="energy" is="31"/>
    <value of="hunger" is="41"/>
    <value of="fun" is="77"/>
  </place>
  <place id="jun" name="Jun" object="colonist" at="26 7">
    <value of="bladder" is="29"/>
    <value of="energy" is="46"/>
    <value of="hunger" is="80"/>
    <value of="fun" is="44"/>
  </place>
  <place id="kit" name="Kit" object="colonist" at="3 6">
    <value of="bladder" is="57"/>
    <value of="energy" is="55"/>
    <value of="hunger" is="59"/>
    <value of="fun" is="71"/>
  </place>
  <place id="lena" name="Lena" object="colonist" at="16 14">
    <value of="bladder" is="85"/>
    <value of="energy" is="70"/>
    <value of="hunger" is="38"/>
    <value of="fun" is="38"/>
  </place>
  <place id="milo" name="Milo" object="colonist" at="28 16">
    <value of="bladder" is="33"/>
    <value of="energy" is="79"/>
    <value of="hunger" is="77"/>
    <value of="fun" is="65"/>
  </place>
  <place id="nia" name="Nia" object="colonist" at="12 11">
    <value of="bladder" is="61"/>
    <value of="energy" is="94"/>
    <value of="hunger" is="56"/>
    <value of="fun" is="92"/>
  </place>
  <place id="otto" name="Otto" object="picky_colonist" at="6 16">
    <value of="bladder" is="89"/>
    <value of="energy" is="23"/>
    <value of="hunger" is="35"/>
    <value of="fun" is="59"/>
  </place>
  <place id="priya" name="Priya" object="colonist" at="25 10">
    <value of="bladder" is="37"/>
    <value of="energy" is="38"/>
    <value of="hunger" is="74"/>
    <value of="fun" is="86"/>
  </place>
  <place id="quinn" name="Quinn" object="colonist" at="11 3">
    <value of="bladder" is="65"/>
    <value of="energy" is="47"/>
    <value of="hunger" is="53"/>
    <value of="fun" is="53"/>
  </place>
  <place id="rosa" name="Rosa" object="colonist" at="19 15">
    <value of="bladder" is="93"/>
    <value of="energy" is="62"/>
    <value of="hunger" is="32"/>
    <value of="fun" is="80"/>
  </place>
  <place id="sam" name="Sam" object="colonist" at="20 11">
    <value of="bladder" is="41"/>
    <value of="energy" is="71"/>
    <value of="hunger" is="71"/>
    <value of="fun" is="47"/>
  </place>
  <place id="tove" name="Tove" object="colonist" at="16 3">
    <value of="bladder" is="69"/>
    <value of="energy" is="86"/>
    <value of="hunger" is="50"/>
    <value of="fun" is="74"/>
  </place>
  <place id="sweep" name="Sweep" object="robot" at="16 10"/>
  <expect always="true" that="claims(counter) &lt;= 5"/>
  <expect that="uses(cleo, floor, 'sleep') + uses(cleo, floor, 'eat') == 0"/>
  <expect that="uses(otto, bed_3) + uses(otto, bed_6) + uses(otto, bed_7) == 0"/>
</scene>
