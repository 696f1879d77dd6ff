<object id="manhole" name="Manhole" note="Lets a burglar in a few times a day, and out again.">
  <attribute id="first_visit" name="First visit after" type="number" value="50"/>
  <slot id="ladder" capacity="unlimited"/>
  <asset id="icon" kind="image" file="manhole.svg"/>
  <interaction id="climb_down" name="Climb down" for="burglar">
    <serve reason="escape" priority="10"/>
    <graph>
      <tag id="leave" tag="gone"/>
    </graph>
  </interaction>
  <main>
    <local id="visitor" type="object"/>
    <wait id="case_the_joint" for="me.first_visit" next="break_in"/>
    <create id="break_in" object="burglar" into="visitor" next="inside"/>
    <wait id="inside" until="visitor == none" every="5m" next="lie_low"/>
    <wait id="lie_low" for="random(3h, 8h)" next="break_in"/>
  </main>
</object>
