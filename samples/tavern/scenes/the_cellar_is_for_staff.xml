<scene id="the_cellar_is_for_staff" name="The cellar is for staff" start="18:00" note="The waiter fetches ale for the empty keg. The thirsty guest cannot follow her down.">
  <map z="-3">
    #######
    #.....#
    #.....#
    #.....#
    #######
  </map>
  <map>
    #######
    #.....#
    #.....#
    #.....#
    #######
  </map>
  <place id="cask" object="cask" at="5 1 -3"/>
  <place object="cellar_stairs" at="1 2"/>
  <place id="keg" object="keg" at="5 1"><stock item="ale" count="0"/></place>
  <place id="nell" object="waiter" at="3 2"/>
  <place id="odo" object="sot" at="3 3"/>
  <expect always="true" that="uses(odo, cask) == 0"/>
  <expect after="15m" that="count(keg, 'ale') == 20 and count(cask, 'ale') == 220"/>
</scene>
