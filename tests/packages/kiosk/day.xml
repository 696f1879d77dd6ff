<scene id="day" start="20:00" length="6h">
  <place id="counter" object="counter" at="1 1"/>
  <place id="claw" object="claw" at="5 1"/>
  <place id="ann" object="guest" at="1 4"/>
  <place id="bob" object="guest" at="3 4"/>
  <place id="pip" object="child" at="5 4"/>
  <aim id="quenched" that="average('guest', 'thirst')" from="50"/>
</scene>
