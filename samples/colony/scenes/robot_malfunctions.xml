<scene id="robot_malfunctions" name="The robot malfunctions" note="It uses its charger until it shorts out, and then a bed, until Ada repairs it.">
  <map>
    ##########
    #........#
    #........#
    #........#
    #........#
    ##########
  </map>
  <place id="charger" object="charger" at="1 1"/>
  <place id="bed" object="bed" at="8 1"/>
  <place id="sweep" object="robot" at="3 3">
    <value of="energy" is="10"/>
  </place>
  <place id="ada" object="colonist" at="4 4">
    <value of="purpose" is="100"/>
  </place>
  <main>
    <wait id="later" for="2h" next="short_out"/>
    <tag id="short_out" on="sweep" tag="broken" next="drain"/>
    <set id="drain" variable="sweep.energy" to="10"/>
  </main>
  <expect after="2h" that="uses(sweep, charger) == 1 and claims(bed) == 0"/>
  <expect after="3h" that="distance(sweep, bed) == 0"/>
  <expect after="10h" that="uses(ada, sweep, 'repair') == 1 and not is(sweep, 'broken')"/>
</scene>
