<scene id="maze">
  <map>
    .......
    .#####.
    .......
  </map>
  <area id="west" from="0 0" to="3 2"/>
  <area id="corner" from="0 0" to="0 0"/>
  <place id="toy" object="toy" at="6 0"/>
  <place id="ann" object="person" at="0 0"/>
</scene>
