<scene id="notices_the_open_door" name="Notices the open door" note="The newcomer never saw it shut, and notices nothing.">
  <map>
    #########
    #.......#
    #.......#
    #.......#
    #########
  </map>
  <place id="door" object="door" at="4 1"/>
  <place id="gus" object="guard" at="3 3"/>
  <place id="newcomer" object="guard" at="5 3"/>
  <main>
    <push id="round" to="gus" what="door" interaction="check" next="later"/>
    <wait id="later" for="5m" next="open"/>
    <set id="open" variable="door.open" to="true"/>
  </main>
  <expect after="4m" that="gus.noticed == 0"/>
  <expect after="8m" that="gus.noticed == 1 and newcomer.noticed == 0 and not door.open"/>
</scene>
