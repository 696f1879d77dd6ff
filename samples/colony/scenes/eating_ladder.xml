<scene id="eating_ladder" name="Eating ladder" note="A chair by a table, the table, a lone chair, the toilet, the floor.">
  <map>
    ###########
    #.........#
    #.........#
    #.........#
    #.........#
    ###########
  </map>
  <place id="toilet" object="toilet" at="1 1"/>
  <place id="lone_chair" object="chair" at="3 1"/>
  <place id="table" object="table" at="8 1"/>
  <place id="table_chair" object="chair" at="9 1" facing="west"/>
  <place id="ada" object="colonist" at="1 4">
    <value of="hunger" is="20"/>
    <stock item="bread" count="1"/>
  </place>
  <place id="bo" object="colonist" at="2 4">
    <value of="hunger" is="20"/>
    <stock item="bread" count="1"/>
  </place>
  <place id="dev" object="colonist" at="3 4">
    <value of="hunger" is="20"/>
    <stock item="bread" count="1"/>
  </place>
  <place id="edda" object="colonist" at="4 4">
    <value of="hunger" is="20"/>
    <stock item="bread" count="1"/>
  </place>
  <place id="gita" object="colonist" at="5 4">
    <value of="hunger" is="20"/>
    <stock item="bread" count="1"/>
  </place>
  <expect after="20m" that="uses(ada, table_chair) == 1 and uses(bo, table) == 1 and uses(dev, lone_chair) == 1"/>
  <expect after="20m" that="uses(edda, toilet, 'eat') == 1 and uses(gita, floor, 'eat') == 1"/>
</scene>
