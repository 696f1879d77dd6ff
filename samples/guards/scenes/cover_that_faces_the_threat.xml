<scene id="cover_that_faces_the_threat" name="Cover that faces the threat" note="Gus takes the steel that faces the burglar, Ann the crate, and Bob has only the floor.">
  <map>
    ###########
    #.........#
    #.........#
    #.........#
    #.........#
    #.........#
    #.........#
    #.........#
    ###########
  </map>
  <place id="crate" object="cover" at="2 3"/>
  <place id="wrong_way" object="barrier" at="4 3" facing="north"/>
  <place id="steel" object="barrier" at="8 3"/>
  <place id="robber" object="burglar" at="5 7"/>
  <place id="gus" object="guard" at="1 1">
    <stock item="rifle" count="1"/>
  </place>
  <place id="ann" object="clerk" at="3 1"/>
  <place id="bob" object="clerk" at="4 1"/>
  <main>
    <set id="alarm" variable="world.threat" to="robber"/>
  </main>
  <expect always="true" that="claims(wrong_way) == 0"/>
  <expect after="3m" that="distance(gus, steel) == 1 and distance(ann, crate) == 1 and users(floor) == 1"/>
</scene>
