<scene id="a_push_inherits_the_target" length="5m">
  <place id="pass" object="relay" at="0 0"/>
  <place id="near" object="post" at="1 0"/>
  <place id="goal" object="crate" at="20 0"/>
  <place id="ann" object="person" at="0 0"/>
  <main>
    <push id="n1" to="ann" what="pass" interaction="pass" target="goal"/>
  </main>
  <expect that="ann.score == 1 and distance(ann, goal) &lt; 2"/>
</scene>
