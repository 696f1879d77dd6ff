<scene id="tv_from_the_sofa" name="TV from the sofa" start="15:00" note="The nearer sofa has its back to the screen.">
  <map>
    ###########
    #.........#
    #.........#
    #.........#
    #.........#
    #.........#
    #.........#
    ###########
  </map>
  <place id="television" object="television" at="4 1"/>
  <place id="wrong_way" object="sofa" at="1 3"/>
  <place id="sofa" object="sofa" at="6 5" facing="north"/>
  <place id="maya" object="maya" at="2 2">
    <value of="fun" is="20"/>
    <value of="social" is="100"/>
  </place>
  <expect after="10m" that="television.on and claims(sofa) == 1 and claims(wrong_way) == 0 and distance(maya, sofa) &lt;= 2"/>
  <expect after="40m" that="uses(maya, television) == 1 and maya.fun > 30"/>
</scene>
