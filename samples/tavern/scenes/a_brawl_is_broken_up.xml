<scene id="a_brawl_is_broken_up" name="A brawl is broken up" start="20:00" note="The sober run, whoever is behind a wall stays put, and the bouncer throws the brawler out.">
  <map>
    ######################
    #....................#
    #....................#
    #......###############
    #......#...#
    ############
  </map>
  <place id="road" object="road" at="20 1"><value of="most" is="0"/></place>
  <place id="odo" object="guest" at="5 2"><bear effect="drunk" stacks="3"/></place>
  <place id="hob" object="guest" at="5 3"><bear effect="drunk" stacks="3"/></place>
  <place id="joan" object="guest" at="6 1"/>
  <place id="ida" object="guest" at="9 4"/>
  <place id="bruno" object="bouncer" at="19 2"/>
  <main>
    <push id="quarrel" to="odo" reason="fight" target="hob" urgency="40"/>
  </main>
  <expect after="30s" that="is(odo, 'brawling') and is(hob, 'bruised')"/>
  <expect after="1m" that="distance(joan, hob) > 5 and not sees(ida, hob) and distance(ida, hob) &lt; 4.2"/>
  <expect after="8m" that="odo == none and world.brawls == 1 and how_many('brawling') == 0"/>
</scene>
