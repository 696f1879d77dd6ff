<scene id="grows_scared_of_toilets" name="Grows scared of toilets" note="One more flush is one too many.">
  <map>
    #########
    #.......#
    #.......#
    #.......#
    #########
  </map>
  <place id="toilet" object="toilet" at="1 1"/>
  <place id="fern" object="plant" at="7 1"/>
  <place id="finn" object="timid_colonist" at="2 3">
    <value of="bladder" is="20"/>
    <value of="frights" is="2"/>
  </place>
  <main>
    <wait id="later" for="10m" next="drink"/>
    <set id="drink" variable="finn.bladder" to="20"/>
  </main>
  <expect after="9m" that="uses(finn, toilet) == 1 and is(finn, 'scared')"/>
  <expect after="20m" that="uses(finn, toilet) == 1 and uses(finn, fern) == 1"/>
</scene>
