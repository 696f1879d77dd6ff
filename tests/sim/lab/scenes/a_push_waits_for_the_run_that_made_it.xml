<scene id="a_push_waits_for_the_run_that_made_it">
  <place id="bat" object="bat"/>
  <place id="gadget" object="gadget"/>
  <place id="ann" object="person"/>
  <main><push id="go" to="ann" what="gadget" interaction="boss" category="chores"/></main>
  <expect after="110s" that="users(gadget) == 1 and ann.trail == 0"/>
  <expect after="3m" that="uses(ann, gadget) == 1 and ann.trail == 121"/>
</scene>
