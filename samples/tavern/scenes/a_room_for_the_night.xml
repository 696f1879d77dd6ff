<scene id="a_room_for_the_night" name="A room for the night" start="22:00" note="The tired traveller pays at the bar, climbs the stairs and sleeps through closing time. The other goes home.">
  <map>
    #########
    #.......#
    #.......#
    #.......#
    #########
  </map>
  <map z="3">
    #########
    #...#...#
    #.......#
    #...#...#
    #########
  </map>
  <place id="bar" object="bar" at="1 1"/>
  <place object="stairs" at="7 2"/>
  <place id="road" object="road" at="1 3"><value of="most" is="0"/></place>
  <place object="bell"/>
  <place object="door" at="4 2 3" facing="east"/>
  <place id="bed" object="bed" at="1 1 3"/>
  <place id="ida" object="traveller" at="3 3"><value of="energy" is="30"/></place>
  <place id="hob" object="guest" at="5 3"/>
  <expect after="10m" that="is(ida, 'lodger') and users(bed) == 1 and world.till == world.room_price"/>
  <expect after="3h20m" that="users(bed) == 1 and hob == none"/>
  <expect after="7h30m" that="ida == none"/>
</scene>
