<scene id="a_new_speed_applies_to_a_walk_under_way" length="3m">
  <place id="far" object="post" at="40 0"/>
  <place id="ann" object="person" at="0 0"/>
  <main>
    <push id="n1" to="ann" what="far" interaction="touch" next="n2"/>
    <wait id="n2" for="1m" next="n3"/>
    <apply id="n3" effect="lame" on="ann"/>
  </main>
  <expect after="3m" that="abs(distance(ann, far) - 10) &lt; 1.5"/>
</scene>
