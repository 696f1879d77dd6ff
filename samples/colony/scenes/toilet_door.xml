<scene id="toilet_door" name="The toilet's door" note="Shut while in use, open afterwards, and then the sink.">
  <map>
    ########
    #......#
    #......#
    #......#
    ########
  </map>
  <place id="toilet" object="toilet" at="1 1"/>
  <place id="sink" object="sink" at="6 1"/>
  <place id="ada" object="colonist" at="3 3">
    <value of="bladder" is="20"/>
  </place>
  <expect after="2m" that="not toilet.door_open and distance(ada, toilet) == 0"/>
  <expect after="9m" that="toilet.door_open and uses(ada, toilet) == 1 and uses(ada, sink) == 1"/>
</scene>
