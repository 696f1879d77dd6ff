<scene id="a_resumed_graph_goes_on_at_its_node" length="28m">
  <place id="own" object="anvil" at="9 0"/>
  <place id="other" object="anvil" at="41 0"/>
  <place id="far" object="post" at="40 0"/>
  <place id="ann" object="person" at="0 0"/>
  <main>
    <push id="n1" to="ann" reason="forge" resume="true" next="n2"/>
    <wait id="n2" for="10m" next="n3"/>
    <push id="n3" to="ann" what="far" interaction="touch" urgency="90"/>
  </main>
  <expect after="17m" that="distance(ann, own) &lt; 0.1 and ann.score == 100"/>
  <expect after="25m" that="ann.score == 100"/>
  <expect after="27m" that="ann.score == 107 and abs(ann.rest - 60) &lt; 0.01 and uses(ann, other) == 0"/>
</scene>
