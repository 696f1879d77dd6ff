<scene id="toys_and_books" name="Toys and books" start="15:00" note="Equally bored, and each nearer to the other's choice.">
  <map>
    #########
    #.......#
    #.......#
    #.......#
    #########
  </map>
  <place id="toy_box" object="toy_box" at="1 1"/>
  <place id="bookshelf" object="bookshelf" at="6 1"/>
  <place id="theo" object="theo" at="2 2">
    <value of="fun" is="20"/>
    <value of="social" is="100"/>
  </place>
  <place id="pip" object="pip" at="5 2">
    <value of="fun" is="20"/>
    <value of="social" is="100"/>
  </place>
  <expect after="3h" that="uses(pip, toy_box) > 0 and uses(theo, bookshelf) > 0 and uses(theo, toy_box) + uses(pip, bookshelf) == 0"/>
</scene>
