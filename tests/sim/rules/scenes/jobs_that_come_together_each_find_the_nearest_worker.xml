<scene id="jobs_that_come_together_each_find_the_nearest_worker" length="11m">
  <place id="west" object="rock" at="0 0"/>
  <place id="east" object="rock" at="30 0"/>
  <place id="ann" object="worker" at="29 0"/>
  <place id="bob" object="worker" at="1 0"/>
  <expect that="uses(bob, west) == 1 and uses(ann, east) == 1"/>
</scene>
