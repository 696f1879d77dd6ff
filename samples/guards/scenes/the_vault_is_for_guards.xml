<scene id="the_vault_is_for_guards" name="The vault is for guards" note="Both would like a drink from the cooler inside. The clerk gets there only once the door is left open.">
  <map>
    #######
    #.....#
    #.....#
    ###.###
    #.....#
    #######
  </map>
  <area id="vault" name="Vault" from="1 1" to="5 2"/>
  <place id="door" object="vault_door" at="3 3"/>
  <place id="cooler" object="water_cooler" at="1 1"/>
  <place id="gus" object="guard" at="1 4">
    <value of="alertness" is="40"/>
  </place>
  <place id="ann" object="clerk" at="5 4">
    <value of="alertness" is="40"/>
  </place>
  <main>
    <wait id="later" for="20m" next="open"/>
    <set id="open" variable="door.open" to="true"/>
  </main>
  <expect after="19m" that="uses(gus, cooler) > 0 and uses(ann, cooler) == 0 and area(ann) != 'vault'"/>
  <expect after="1h" that="uses(ann, cooler) > 0"/>
</scene>
