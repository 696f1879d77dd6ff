<scene id="a_lost_share_is_fetched_elsewhere" length="10m">
  <place id="range" object="stove" at="0 2"/>
  <place id="one" object="chest" at="10 0">
    <stock item="egg" count="2"/>
  </place>
  <place id="two" object="chest" at="20 0">
    <stock item="egg" count="2"/>
  </place>
  <place id="three" object="chest" at="30 0">
    <stock item="egg" count="2"/>
  </place>
  <place id="ann" object="person" at="0 0"/>
  <main>
    <push id="n1" to="ann" what="range" interaction="cook" next="n2"/>
    <wait id="n2" for="10s" next="n3"/>
    <destroy id="n3" what="two"/>
  </main>
  <expect that="uses(ann, range) == 1 and uses(ann, three) == 1"/>
</scene>
