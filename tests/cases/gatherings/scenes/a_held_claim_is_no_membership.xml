<scene id="a_held_claim_is_no_membership" note="One who has played keeps her seat, but is no longer of the party.">
  <place id="cards" object="card_table" at="0 0"/>
  <place id="ann" object="guest" at="1 0"/>
  <place id="bob" object="guest" at="2 0"/>
  <place id="cid" object="guest" at="3 0"/>
  <place id="cot" object="bed" at="1 1"/>
  <main>
    <push id="order" to="ann" what="cot" interaction="play_first"/>
  </main>
  <expect after="20m" that="uses(bob, cards) == 1 and claims(cards) == 1 and ann.party == 0"/>
</scene>
