<scene id="a_visitor_calls" name="A visitor calls" start="14:00" note="She rings, is greeted, and goes home before supper.">
  <map>
    #########
    #.......#
    #.......#
    #.......#
    #.......#
    #########
  </map>
  <place id="door" object="front_door" at="2 2"/>
  <place id="gate" object="gate" at="7 4"/>
  <place id="maya" object="maya" at="2 1"/>
  <expect after="100m" that="world.visits == 1 and relation(maya, near(gate, 'visitor', 20), 'friendship') > 0"/>
  <expect after="4h" that="world.visits == 1 and near(gate, 'visitor', 20) == none"/>
</scene>
