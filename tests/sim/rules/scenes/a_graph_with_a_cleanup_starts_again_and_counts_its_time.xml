<scene id="a_graph_with_a_cleanup_starts_again_and_counts_its_time" length="24m">
  <place id="oven" object="kiln" at="0 0"/>
  <place id="near" object="post" at="0 0"/>
  <place id="ann" object="person" at="0 0"/>
  <main>
    <push id="n1" to="ann" what="oven" interaction="fire" resume="true" next="n2"/>
    <wait id="n2" for="15m" next="n3"/>
    <push id="n3" to="ann" what="near" interaction="touch" urgency="90"/>
  </main>
  <expect after="21m" that="uses(ann, oven) == 0"/>
  <expect after="23m" that="uses(ann, oven) == 1 and ann.score == 12"/>
</scene>
