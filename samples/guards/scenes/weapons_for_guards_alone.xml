<scene id="weapons_for_guards_alone" name="Weapons for guards alone" note="Both are told to arm. When there is no threat, the rifle goes back.">
  <map>
    ########
    #......#
    #......#
    #......#
    ########
  </map>
  <place id="rack" object="weapon_locker" at="3 1"/>
  <place id="gus" object="guard" at="1 3"/>
  <place id="ann" object="clerk" at="6 3"/>
  <main>
    <push id="tell_gus" to="gus" reason="arm" next="tell_ann"/>
    <push id="tell_ann" to="ann" reason="arm"/>
  </main>
  <expect always="true" that="count(ann, 'weapon') == 0"/>
  <expect after="5m" that="uses(gus, rack, 'take') == 1 and count(rack, 'rifle') == 3"/>
</scene>
