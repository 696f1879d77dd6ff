<object id="bar" name="Bar" size="4 1" solid="true">
  <slot id="taps" access="0 1" capacity="1" line="3" line_step="0 1" wait="20m"/>
  <slot id="desk" access="3 1" line="3" line_step="0 1"/>
  <asset id="icon" kind="image" file="bar.svg"/>
  <asset id="plan" kind="image" file="bar.svg"/>
  <interaction id="drink" name="Drink at the bar" for="guest" slot="taps" when="hours(16, 1) and me.purse >= world.ale_price">
    <advertise need="thirst" amount="45"/>
    <graph>
      <turn id="face" next="ale"/>
      <call id="ale" graph="have_an_ale"/>
    </graph>
  </interaction>
  <interaction id="rent" name="Rent a room" for="guest" slot="desk" when="me.purse >= world.room_price">
    <serve reason="rent" priority="10"/>
    <graph>
      <wait id="sign" for="2m" next="pay"/>
      <call id="pay" graph="pay" next="key">
        <with id="price" value="world.room_price"/>
      </call>
      <apply id="key" effect="lodger"/>
    </graph>
  </interaction>
</object>
