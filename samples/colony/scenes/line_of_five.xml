<scene id="line_of_five" name="Line of five" note="Five wait their turn at the counter; the sixth goes to the fridge.">
  <map>
    ###########
    #.........#
    #.........#
    #.........#
    #.........#
    #.........#
    ###########
  </map>
  <place id="counter" object="counter" at="2 1">
    <stock item="meatballs" count="9"/>
  </place>
  <place id="fridge" object="fridge" at="9 1"/>
  <place id="ada" object="colonist" at="1 5">
    <value of="hunger" is="20"/>
  </place>
  <place id="bo" object="colonist" at="2 5">
    <value of="hunger" is="20"/>
  </place>
  <place id="dev" object="colonist" at="3 5">
    <value of="hunger" is="20"/>
  </place>
  <place id="edda" object="colonist" at="4 5">
    <value of="hunger" is="20"/>
  </place>
  <place id="gita" object="colonist" at="5 5">
    <value of="hunger" is="20"/>
  </place>
  <place id="hal" object="colonist" at="6 5">
    <value of="hunger" is="20"/>
  </place>
  <expect always="true" that="users(counter) &lt;= 1"/>
  <expect after="2m" that="claims(counter) == 5"/>
  <expect after="13m" that="count(counter, 'meatballs') == 4 and uses(hal, fridge) == 1 and uses(gita, counter) == 1"/>
</scene>
