<scene id="noon" start="12:00" note="The bell is in the middle of the map, where a test can click on it.">
  <map>
    ###########
    #..#......#
    #..#......#
    #..#......#
    #..#......#
    #.........#
    ###########
  </map>
  <area id="lawn" from="4 1" to="9 5"/>
  <place id="bell" object="bell" at="5 3"/>
  <place id="hammock" object="hammock" at="9 1"/>
  <place id="ann" object="person" at="1 1"/>
  <place id="bob" object="person" at="9 5"/>
</scene>
