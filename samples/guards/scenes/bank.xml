<scene id="bank" name="Bank" start="09:00" length="8h" note="Three guards, each with an area; three clerks, who pick their desks; and within the hour, a burglar.">
  <map>
    ######################
    #.....#......#.......#
    #.....#......#.......#
    #.....#......#.......#
    ###.#####.#######.####
    #....................#
    #....................#
    #....................#
    ####..#######...######
    #.........#..........#
    #.........#..........#
    #....................#
    #.........#..........#
    #.........#..........#
    #.........#..........#
    ###############..#####
  </map>
  <area id="archive" name="Archive" from="1 1" to="5 4"/>
  <area id="guardroom" name="Guardroom" from="7 1" to="12 3"/>
  <area id="vault" name="Vault" from="14 1" to="20 4"/>
  <area id="west_hall" name="West hall" from="1 5" to="10 7"/>
  <area id="east_hall" name="East hall" from="11 5" to="20 7"/>
  <area id="office" name="Office" from="1 9" to="9 14"/>
  <area id="lobby" name="Lobby" from="11 9" to="20 15"/>
  <place id="records" object="records" at="1 1"/>
  <place id="archive_light" object="light" at="5 1"/>
  <place id="archive_door" object="door" at="3 4"/>
  <place id="weapon_locker" object="weapon_locker" at="7 1"/>
  <place id="coffee_machine" object="coffee_machine" at="12 1"/>
  <place id="safe" object="safe" at="17 1"/>
  <place id="manhole" object="manhole" at="20 1"/>
  <place id="vault_light" object="light" at="14 1"/>
  <place id="vault_door" object="vault_door" at="17 4"/>
  <place id="alarm_panel" object="alarm_panel" at="11 5"/>
  <place id="west_post" object="post" at="1 6" facing="east"/>
  <place id="guardroom_post" object="post" at="7 5"/>
  <place id="vault_post" object="post" at="20 6" facing="west"/>
  <place id="hall_post" object="post" at="13 5"/>
  <place id="hall_barrier" object="barrier" at="15 6" facing="east"/>
  <place id="vault_barrier" object="barrier" at="18 6" facing="north"/>
  <place id="lobby_post" object="post" at="12 13" facing="east"/>
  <place id="street_post" object="post" at="19 13" facing="west"/>
  <place id="street_door" object="door" at="15 15" facing="north"/>
  <place id="crate" object="cover" at="17 10" facing="north"/>
  <place id="water_cooler" object="water_cooler" at="20 9"/>
  <place id="lobby_bench" object="bench" at="11 9"/>
  <place id="guardroom_bench" object="bench" at="10 1"/>
  <place id="desk_1" object="desk" at="1 9" group="corner"/>
  <place id="phone_1" object="telephone" at="3 9" group="corner"/>
  <place id="cabinet_1" object="filing_cabinet" at="2 11" facing="east" group="corner"/>
  <place id="desk_2" object="desk" at="7 9" group="door_side"/>
  <place id="phone_2" object="telephone" at="9 9" group="door_side"/>
  <place id="cabinet_2" object="filing_cabinet" at="7 12" facing="north" group="door_side"/>
  <place id="desk_3" object="desk" at="3 14" facing="north" group="window"/>
  <place id="phone_3" object="telephone" at="1 14" facing="north" group="window"/>
  <place id="cabinet_3" object="filing_cabinet" at="5 13" facing="east" group="window"/>
  <place id="gus" name="Gus" object="guard" at="9 2" areas="west_hall archive"/>
  <place id="ida" name="Ida" object="guard" at="10 3" areas="east_hall vault">
    <value of="alertness" is="80"/>
  </place>
  <place id="ray" name="Ray" object="guard" at="8 3" areas="lobby">
    <value of="alertness" is="55"/>
  </place>
  <place id="ann" name="Ann" object="clerk" at="15 14">
    <value of="careless" is="0.9"/>
  </place>
  <place id="bob" name="Bob" object="clerk" at="16 12">
    <value of="alertness" is="70"/>
  </place>
  <place id="cyd" name="Cyd" object="clerk" at="13 11">
    <value of="alertness" is="35"/>
  </place>
  <expect after="30m" that="owner(desk_1) != none and owner(desk_2) != none and owner(desk_3) != none"/>
  <expect after="80m" that="world.alarms == 1"/>
  <expect after="2h" that="world.threat == none and count(weapon_locker, 'rifle') == 3 and not vault_door.open"/>
  <expect that="gus.noticed > 0 and uses(ray, vault_post) == 0"/>
</scene>
