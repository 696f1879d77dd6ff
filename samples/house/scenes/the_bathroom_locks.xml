<scene id="the_bathroom_locks" name="The bathroom locks" note="While Maya showers Theo cannot get to the basin, but Pip, who needs the toilet, is let in.">
  <map>
    ######
    #....#
    #....#
    ##.###
    #....#
    #....#
    ######
  </map>
  <area id="bathroom" name="Bathroom" from="1 1" to="4 2"/>
  <place id="door" object="bathroom_door" at="2 3"/>
  <place id="toilet" object="toilet" at="1 1"/>
  <place id="basin" object="basin" at="3 1"/>
  <place id="shower" object="shower" at="4 1"/>
  <place id="maya" object="maya" at="4 2"/>
  <place id="theo" object="theo" at="4 5"/>
  <place id="pip" object="pip" at="1 5"/>
  <main>
    <push id="wash" to="maya" what="shower" interaction="shower" next="later"/>
    <wait id="later" for="1m" next="rinse"/>
    <push id="rinse" to="theo" reason="wash_hands" next="need"/>
    <set id="need" variable="pip.bladder" to="20"/>
  </main>
  <expect after="10m" that="door.locked and uses(theo, basin) == 0 and uses(pip, toilet) == 1"/>
  <expect after="14m" that="not door.locked"/>
</scene>
