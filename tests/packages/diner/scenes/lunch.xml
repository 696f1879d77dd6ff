<scene id="lunch" name="Lunch &lt;script&gt;" start="11:00" length="2h">
  <map>
    ############
    #........#.#
    #........#.#
    ############
  </map>
  <place id="till" object="counter" at="1 1"/>
  <place id="music" object="jukebox" at="4 1"/>
  <place id="seat" object="booth" at="6 1"/>
  <place id="snacks" object="machine" at="8 1"/>
  <place id="walled_in" object="corner_booth" at="10 1"/>
  <place id="ann" object="guest" at="1 2"><value of="hunger" is="20"/></place>
  <place id="bob" object="guest" at="3 2"><value of="hunger" is="20"/></place>
  <place id="cyd" object="guest" at="5 2"><value of="hunger" is="20"/></place>
  <place id="dee" object="guest" at="7 2"/>
  <expect after="15m" that="uses(ann, till) == 1"/>
  <expect always="true" that="users(till) &lt;= 1"/>
</scene>
