<scene id="daily_bread" name="Daily bread" note="Wheat from the planter, the oven, then a loaf each for the fridge and the locker.">
  <map>
    ###########
    #.........#
    #.........#
    #.........#
    #.........#
    ###########
  </map>
  <place id="planter" object="planter" at="1 1"/>
  <place id="oven" object="oven" at="4 1"/>
  <place id="fridge" object="fridge" at="7 1"/>
  <place id="locker" object="locker" at="9 1" owner="ada"/>
  <place id="ada" object="colonist" at="4 4"/>
  <main>
    <push id="order" to="ada" what="oven" interaction="bake"/>
  </main>
  <expect after="1h" that="uses(ada, planter, 'harvest') == 1 and count(fridge, 'bread') == 3 and count(locker, 'bread') == 1"/>
</scene>
