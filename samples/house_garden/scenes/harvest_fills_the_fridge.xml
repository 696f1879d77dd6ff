<scene id="harvest_fills_the_fridge" name="The harvest fills the fridge" start="15:00" note="The house's fridge has gained an interaction.">
  <map>
    ##########
    #........#
    #........#
    #........#
    #........#
    ##########
  </map>
  <place id="fridge" object="fridge" at="1 1">
    <stock item="groceries" count="0"/>
  </place>
  <place id="patch" object="vegetable_patch" at="5 1">
    <value of="growth" is="100"/>
  </place>
  <place id="maya" object="maya" at="3 3">
    <value of="fun" is="30"/>
  </place>
  <expect after="30m" that="uses(maya, patch, 'harvest') == 1 and count(fridge, 'groceries') > 0 and maya.green_fingers == 1"/>
</scene>
