<scene id="two">
  <place id="tv" object="television" at="2 0"/>
  <place id="radio" object="radio" at="6 0"/>
  <place id="ann" object="tenant" at="0 2"/>
  <place id="bob" object="tenant" at="4 2"/>
</scene>
