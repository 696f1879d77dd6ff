<scene id="stars_from_the_loft" name="Stars from the loft" start="20:00" note="The only fun is upstairs, right over Theo's head.">
  <map>
    ########
    #......#
    #......#
    #......#
    ########
  </map>
  <map z="3">
    ########
    #......#
    #......#
    #......#
    ########
  </map>
  <area id="loft" name="Loft" from="1 1 3" to="6 3 3"/>
  <place id="stairs" object="stairs" at="6 2"/>
  <place id="telescope" object="telescope" at="1 1 3"/>
  <place id="theo" object="theo" at="1 2">
    <value of="fun" is="20"/>
  </place>
  <expect after="1m" that="area(theo) != 'loft'"/>
  <expect after="30m" that="uses(theo, telescope) == 1"/>
</scene>
