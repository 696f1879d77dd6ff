<scene id="birds_from_the_bench" name="Birds from the bench" start="15:00" note="Only the bench near the bird bath has birds to watch.">
  <map>
    ##############
    #............#
    #............#
    #............#
    ##############
  </map>
  <place id="far_bench" object="bench" at="1 1"/>
  <place id="near_bench" object="bench" at="9 1"/>
  <place id="bird_bath" object="bird_bath" at="12 3"/>
  <place id="theo" object="theo" at="2 3">
    <value of="fun" is="20"/>
    <value of="comfort" is="100"/>
  </place>
  <expect after="5h" that="uses(theo, near_bench, 'watch_birds') > 0 and uses(theo, far_bench, 'watch_birds') == 0"/>
</scene>
