<scene id="dirt_and_cleaning" name="Dirt and cleaning" start="15:00" note="Dirt lowers Room for everyone there, and only the adult does something about it.">
  <map>
    #######
    #.....#
    #.....#
    #.....#
    #######
  </map>
  <area id="bathroom" from="1 1" to="5 3"/>
  <place id="toilet" object="toilet" at="1 1">
    <value of="dirt" is="80"/>
  </place>
  <place id="puddle" object="puddle" at="4 2"/>
  <place id="theo" object="theo" at="3 3">
    <value of="social" is="100"/>
    <value of="fun" is="100"/>
  </place>
  <place id="pip" object="pip" at="5 3">
    <value of="social" is="100"/>
    <value of="fun" is="100"/>
  </place>
  <expect after="1m" that="pip.room &lt; 40"/>
  <expect after="50m" that="toilet.dirt == 0 and near(toilet, 'puddle', 9) == none and pip.room > 50 and uses(pip, toilet, 'clean') == 0"/>
</scene>
