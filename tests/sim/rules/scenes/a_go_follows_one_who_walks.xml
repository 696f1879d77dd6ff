<scene id="a_go_follows_one_who_walks" length="8m">
  <place id="near" object="post" at="0 0"/>
  <place id="far" object="post" at="30 30"/>
  <place id="ann" object="person" at="0 0"/>
  <place id="bob" object="person" at="30 0"/>
  <main>
    <push id="n1" to="ann" what="near" interaction="visit" target="bob" next="n2"/>
    <wait id="n2" for="30s" next="n3"/>
    <push id="n3" to="bob" what="far" interaction="touch"/>
  </main>
  <expect always="true" that="ann.score == 0 or distance(ann, bob) &lt; 2.5"/>
  <expect that="ann.score == 1"/>
</scene>
