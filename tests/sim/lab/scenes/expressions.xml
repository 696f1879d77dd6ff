<scene id="expressions" start="23:30">
  <area id="yard" from="0 0" to="9 9"/>
  <area id="porch" from="0 0" to="1 1"/>
  <place id="ann" object="person" at="3 4"><value of="trail" is="0.1"/><value of="friend" is="bob"/></place>
  <place id="bob" object="person"><value of="trail" is="-2.25"/><value of="nickname" is="Bo"/></place>
  <place id="booth" object="booth" at="20 0" owner="ann" tags="red"><stock item="pear" count="2"/></place>
  <expect that="7 % 3 == 1 and -1 % 24 == 23 and 1 / 0 == 0 and 5 % 0 == 0 and 2 + 3 * 4 - 1 == 13"/>
  <expect that="min(1, 2) + max(1, 2) == 3 and clamp(9, 0, 5) == 5 and abs(-2) == 2 and floor(-0.5) == -1"/>
  <expect that="if(1 > 2, 'a', 'b') == 'b' and curve('halve', 4) == 2 and curve('halve', 99) == 5 and 1h30m == 90"/>
  <expect that="world.day == 1 and world.hour == 0.5 and world.time == 60 and world.motto == 'onward'"/>
  <expect that="ann.friend.nickname == 'Bo' and bob.friend == none and bob.friend.trail == 0 and booth.trail == 0"/>
  <expect that="distance(ann, bob) == 5 and area(bob) == 'porch' and area(ann) == 'yard' and area(booth) == ''"/>
  <expect that="area_sum(ann, 'trail') == 0.1 - 2.25 and area_sum(bob, 'trail') == -2.25 and area_sum(booth, 'trail') == 0"/>
  <expect that="near(ann, 'human', 5) == bob and near(ann, 'human', 4.9) == none and near(ann, 'red', 99) == booth"/>
  <expect that="owner(booth) == ann and count(booth, 'fruit') == 3 and count(booth, 'pear') == 2 and not is(ann, 'red')"/>
</scene>
