<scene id="each_to_their_trade" name="Each to their trade" start="09:30" note="Both have work to do, and Maya prefers the easel.">
  <map>
    #########
    #.......#
    #.......#
    #.......#
    #########
  </map>
  <place id="desk" object="desk" at="1 1"/>
  <place id="easel" object="easel" at="7 1"/>
  <place id="maya" object="maya" at="2 3"/>
  <place id="theo" object="theo" at="6 3"/>
  <expect after="1h" that="uses(maya, easel, 'commission') == 1 and uses(theo, desk, 'work') == 1"/>
</scene>
