<scene id="evening" start="18:00">
  <map>
    ############
    #..........#
    #..........#
    #..........#
    #..........#
    #..........#
    ############
  </map>
  <place id="tv" object="television" at="2 1"/>
  <place id="radio" object="radio" at="5 1"/>
  <place id="old_radio" object="radio" at="1 5" tags="filthy"/>
  <place id="arcade" object="arcade" at="8 1"/>
  <place id="wc" object="toilet" at="10 3"/>
  <place id="fern" object="plant" at="10 5"/>
  <place id="bank" object="cash_machine" at="5 5"/>
  <place id="ann" object="tenant" at="3 3"/>
  <expect after="15m" that="uses(ann, tv) == 1"/>
</scene>
