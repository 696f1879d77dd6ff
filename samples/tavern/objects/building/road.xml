<object id="road" name="Road" note="Where guests come from, and go.">
  <attribute id="pace" type="number" value="16" note="The usual minutes between two arrivals."/>
  <attribute id="most" type="number" value="14" note="Nobody comes in to a house with this many guests."/>
  <slot id="verge" capacity="unlimited"/>
  <asset id="icon" kind="image" file="road.svg"/>
  <interaction id="leave" name="Go home" for="guest">
    <serve reason="go_home" priority="10"/>
    <graph>
      <send id="walk_on" signal="out_of_sight" to="me"/>
    </graph>
  </interaction>
  <main>
    <local id="luck" type="number"/>
    <wait id="pause" for="me.pace * random(0.5, 1.5)" next="is_inviting"/>
    <test id="is_inviting" that="hours(16, 23) and how_many('guest') &lt; me.most" next="roll" else="pause"/>
    <set id="roll" variable="luck" to="random(0, 1)" next="is_sot"/>
    <test id="is_sot" that="luck &lt; 0.25" next="a_sot" else="is_traveller"/>
    <create id="a_sot" object="sot"/>
    <test id="is_traveller" that="luck &lt; 0.5" next="a_traveller" else="a_guest"/>
    <create id="a_traveller" object="traveller"/>
    <create id="a_guest" object="guest"/>
  </main>
</object>
