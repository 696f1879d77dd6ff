<scene id="rainy_afternoon" name="Rainy afternoon" start="13:50" note="Nobody calls, and the fire beats the porch.">
  <map>
    #########
    #.......#
    #.......#
    #.......#
    #.......#
    #########
  </map>
  <place id="gate" object="gate" at="7 4"/>
  <place id="bench" object="bench" at="5 2"/>
  <place id="fireplace" object="fireplace" at="1 1"/>
  <place id="maya" object="maya" at="5 3">
    <value of="comfort" is="20"/>
  </place>
  <main>
    <set id="rain" variable="world.raining" to="true"/>
  </main>
  <expect after="3h" that="world.visits == 0 and uses(maya, bench) == 0 and uses(maya, fireplace) > 0"/>
</scene>
