<scene id="an_uninterruptible_run_holds_both">
  <place id="bat" object="bat"/>
  <place id="ann" object="person"/>
  <place id="bob" object="person" at="3 0"/>
  <main>
    <push id="vow" to="ann" what="bob" interaction="vow" next="later"/>
    <wait id="later" for="1m" next="one"/>
    <push id="one" to="ann" reason="ping" urgency="99" next="other"/>
    <push id="other" to="bob" reason="ping" urgency="99"/>
  </main>
  <expect after="5m" that="ann.trail + bob.trail == 0"/>
  <expect after="6m" that="uses(ann, bob) == 1 and ann.trail > 0"/>
</scene>
