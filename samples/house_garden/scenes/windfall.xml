<scene id="windfall" name="Windfall" start="15:00" note="The apple is gone before it is eaten, and the meal goes on.">
  <map>
    ########
    #......#
    #......#
    #......#
    #......#
    #......#
    ########
  </map>
  <place id="tree" object="apple_tree" at="2 1"/>
  <place id="pip" object="pip" at="5 4">
    <value of="hunger" is="40"/>
    <value of="fun" is="40"/>
  </place>
  <expect after="20m" that="uses(pip, tree) == 1 and near(tree, 'apple', 9) == none and pip.hunger > 49"/>
</scene>
