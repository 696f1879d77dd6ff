<scene id="a_host_who_passes_out_hands_over" length="12m">
  <place id="table" object="cards" at="0 0"/>
  <place id="ann" object="person" at="1 0"/>
  <place id="bob" object="person" at="2 0"/>
  <place id="cid" object="person" at="3 0"/>
  <main>
    <push id="n1" to="ann" what="table" interaction="play" next="n2"/>
    <wait id="n2" for="3m" next="n3"/>
    <apply id="n3" effect="legless" on="ann"/>
  </main>
  <expect after="2m" that="users(table) == 3"/>
  <expect after="5m" that="users(table) == 2"/>
  <expect that="ann.score == 0 and bob.score == 2 and cid.score == 1"/>
</scene>
