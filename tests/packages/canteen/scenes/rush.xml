<scene id="rush" start="12:00">
  <map>
    ####################
    #...............#..#
    #...............#..#
    #...............####
    #..................#
    #..................#
    #..................#
    #..................#
    #..................#
    #..................#
    #..................#
    ####################
  </map>
  <area id="hall" from="1 1" to="15 10"/>
  <place id="counter" object="counter" at="3 1"/>
  <place id="jukebox" object="jukebox" at="18 10"/>
  <place id="stool_1" object="stool" at="7 2"/>
  <place id="stool_2" object="stool" at="9 2"/>
  <place id="stool_3" object="stool" at="11 2"/>
  <place id="stool_4" object="stool" at="13 2"/>
  <place id="stool_5" object="stool" at="7 4"/>
  <place id="stool_6" object="stool" at="9 4"/>
  <place id="stool_7" object="stool" at="11 4"/>
  <place id="stool_8" object="stool" at="13 4"/>
  <place id="diner_1" object="diner" at="2 9">
    <value of="hunger" is="28"/>
    <value of="fun" is="40"/>
  </place>
  <place id="diner_2" object="diner" at="3 9">
    <value of="hunger" is="28"/>
    <value of="fun" is="40"/>
  </place>
  <place id="diner_3" object="diner" at="4 9">
    <value of="hunger" is="28"/>
    <value of="fun" is="40"/>
  </place>
  <place id="diner_4" object="diner" at="5 9">
    <value of="hunger" is="28"/>
    <value of="fun" is="40"/>
  </place>
  <place id="diner_5" object="diner" at="6 9">
    <value of="hunger" is="28"/>
    <value of="fun" is="40"/>
  </place>
  <place id="diner_6" object="diner" at="7 9">
    <value of="hunger" is="28"/>
    <value of="fun" is="40"/>
  </place>
  <place id="diner_7" object="diner" at="8 9">
    <value of="hunger" is="100"/>
    <value of="fun" is="40"/>
  </place>
  <place id="diner_8" object="diner" at="9 9">
    <value of="hunger" is="100"/>
    <value of="fun" is="40"/>
  </place>
  <place id="diner_9" object="diner" at="10 9">
    <value of="hunger" is="100"/>
    <value of="fun" is="40"/>
  </place>
  <place id="diner_10" object="diner" at="11 9">
    <value of="hunger" is="100"/>
    <value of="fun" is="40"/>
  </place>
  <place id="diner_11" object="diner" at="12 9">
    <value of="hunger" is="100"/>
    <value of="fun" is="40"/>
  </place>
  <place id="diner_12" object="diner" at="13 9">
    <value of="hunger" is="100"/>
    <value of="fun" is="40"/>
  </place>
  <place id="diner_13" object="diner" at="14 9">
    <value of="hunger" is="100"/>
    <value of="fun" is="40"/>
  </place>
  <place id="prisoner" object="diner" at="17 1">
    <value of="hunger" is="20"/>
    <value of="fun" is="40"/>
  </place>
</scene>
