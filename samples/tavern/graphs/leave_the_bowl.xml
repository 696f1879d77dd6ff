<graph id="leave_the_bowl" name="Leave the bowl" note="Whatever became of a meal, its bowl is put down and gets washed.">
  <param id="surface" type="object" note="What to leave it on; none for the floor."/>
  <test id="has_one" that="held(me, 'bowl') != none" next="ask" else="done"/>
  <post id="ask" reason="wash_up" what="held(me, 'bowl')" by="held(me, 'bowl')" category="dirty" next="has_surface"/>
  <test id="has_surface" that="surface != none" next="put" else="let_fall"/>
  <set_down id="put" what="held(me, 'bowl')" onto="surface"/>
  <set_down id="let_fall" what="held(me, 'bowl')"/>
  <succeed id="done"/>
</graph>
