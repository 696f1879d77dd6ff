<scene id="bedtime" name="Bedtime" start="20:00" note="The child goes first, and everyone is up by half past seven.">
  <map>
    #########
    #.......#
    #.......#
    #.......#
    #.......#
    #########
  </map>
  <place id="double_bed" object="double_bed" at="2 1"/>
  <place id="pips_bed" object="child_bed" at="5 1"/>
  <place id="toilet" object="toilet" at="7 1"/>
  <place id="maya" object="maya" at="2 4">
    <value of="energy" is="35"/>
    <value of="hunger" is="100"/>
  </place>
  <place id="pip" object="pip" at="5 4">
    <value of="energy" is="35"/>
    <value of="hunger" is="100"/>
  </place>
  <expect after="90m" that="world.night and users(pips_bed) == 1 and users(double_bed) == 0"/>
  <expect after="4h" that="users(double_bed) == 1"/>
  <expect after="11h30m" that="not world.night and claims(double_bed) + claims(pips_bed) == 0 and maya.energy > 80 and pip.energy > 80"/>
</scene>
