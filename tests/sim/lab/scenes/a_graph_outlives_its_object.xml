<scene id="a_graph_outlives_its_object">
  <place id="cake" object="cake"/>
  <place id="ann" object="person"/>
  <main><push id="eat" to="ann" what="cake" interaction="eat"/></main>
  <expect after="2m" that="cake == none and uses(ann, cake) == 1"/>
</scene>
