<scene id="what_is_carried_counts_towards_a_first" length="10m">
  <place id="range" object="stove" at="0 2"/>
  <place id="one" object="chest" at="5 0">
    <stock item="egg" count="2"/>
  </place>
  <place id="two" object="chest" at="9 0">
    <stock item="egg" count="2"/>
  </place>
  <place id="ann" object="person" at="0 0">
    <stock item="egg" count="1"/>
  </place>
  <main>
    <push id="n1" to="ann" what="range" interaction="cook"/>
  </main>
  <expect after="4s" that="claims(one) == 1 and claims(two) == 1"/>
  <expect that="uses(ann, range) == 1 and count(one, 'egg') == 0 and count(two, 'egg') == 1 and count(ann, 'egg') == 0"/>
</scene>
