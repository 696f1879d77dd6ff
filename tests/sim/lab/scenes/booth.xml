<scene id="booth">
  <place id="booth" object="booth" at="4 0"/>
  <place id="ann" object="person" at="0 1"/>
  <place id="bob" object="person" at="8 1"/>
</scene>
