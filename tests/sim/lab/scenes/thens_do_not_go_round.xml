<scene id="thens_do_not_go_round">
  <place id="bat" object="bat"/>
  <place id="ann" object="person"/>
  <main><push id="serve" to="ann" reason="ping"/></main>
  <expect after="5m" that="ann.trail == 121"/>
</scene>
