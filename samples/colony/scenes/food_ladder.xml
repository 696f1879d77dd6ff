<scene id="food_ladder" name="Food ladder" note="The counter, my locker, the fridge, the vending machine. Each has one portion, and the locker is Bo's.">
  <map>
    ###########
    #.........#
    #.........#
    #.........#
    #.........#
    ###########
  </map>
  <place id="vending_machine" object="vending_machine" at="1 1"/>
  <place id="fridge" object="fridge" at="3 1">
    <stock item="bread" count="1"/>
  </place>
  <place id="locker" object="locker" at="5 1" owner="bo">
    <stock item="bread" count="1"/>
  </place>
  <place id="counter" object="counter" at="8 1">
    <stock item="meatballs" count="1"/>
  </place>
  <place id="ada" object="colonist" at="1 4">
    <value of="hunger" is="20"/>
  </place>
  <place id="dev" object="colonist" at="2 4">
    <value of="hunger" is="20"/>
  </place>
  <place id="edda" object="colonist" at="3 4">
    <value of="hunger" is="20"/>
  </place>
  <place id="bo" object="colonist" at="4 4">
    <value of="hunger" is="20"/>
  </place>
  <expect after="6m" that="uses(ada, counter) == 1 and uses(bo, locker) == 1 and uses(dev, fridge) == 1 and uses(edda, vending_machine) == 1"/>
</scene>
