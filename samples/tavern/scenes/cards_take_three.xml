<scene id="cards_take_three" name="Cards take three" start="18:00" note="Two must wait for a third. Then one wins a coin from each of the others.">
  <place id="cards" object="card_table"/>
  <place id="piers" object="guest" at="3 0"/>
  <place id="joan" object="guest" at="0 3"/>
  <main>
    <wait id="later" for="10m" next="third"/>
    <create id="third" object="guest" at="joan"/>
  </main>
  <expect after="9m" that="claims(cards) == 0"/>
  <expect after="15m" that="users(cards) == 3"/>
  <expect after="32m" that="is(cards.winner, 'merry') and cards.winner.purse == 22"/>
</scene>
