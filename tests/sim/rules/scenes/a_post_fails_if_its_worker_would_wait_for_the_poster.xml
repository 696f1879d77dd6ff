<scene id="a_post_fails_if_its_worker_would_wait_for_the_poster" length="2m">
  <place id="counter" object="bar" at="0 0"/>
  <place id="ann" object="person" at="0 0"/>
  <place id="bob" object="worker" at="3 0"/>
  <main>
    <push id="n1" to="ann" what="counter" interaction="order"/>
  </main>
  <expect that="ann.score == -1 and jobs('chore') == 0 and claims(counter) == 0"/>
</scene>
