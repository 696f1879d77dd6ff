<scene id="what_is_opaque_blocks_the_view" length="3m">
  <place id="blind" object="screen" at="2 0"/>
  <place id="ann" object="person" at="0 0"/>
  <place id="bob" object="person" at="4 0"/>
  <place id="cid" object="person" at="4 3"/>
  <main>
    <wait id="n1" for="2m" next="n2"/>
    <set id="n2" variable="blind.open" to="true"/>
  </main>
  <expect after="1m" that="not sees(ann, bob) and sees(ann, cid) and sees(ann, blind)"/>
  <expect that="sees(ann, bob)"/>
</scene>
