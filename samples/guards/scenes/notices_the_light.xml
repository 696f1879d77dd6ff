<scene id="notices_the_light" name="Notices the light left on" note="He switches it off again.">
  <map>
    #########
    #.......#
    #.......#
    #.......#
    #########
  </map>
  <place id="light" object="light" at="7 1"/>
  <place id="gus" object="guard" at="3 3"/>
  <main>
    <push id="round" to="gus" what="light" interaction="check" next="later"/>
    <wait id="later" for="5m" next="switch_on"/>
    <set id="switch_on" variable="light.on" to="true"/>
  </main>
  <expect after="4m" that="gus.noticed == 0"/>
  <expect after="8m" that="gus.noticed == 1 and not light.on"/>
</scene>
