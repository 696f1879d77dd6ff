<object id="water_cooler" name="Water cooler" tags="refreshment" solid="true">
  <slot id="around" capacity="3"/>
  <asset id="icon" kind="image" file="water_cooler.svg"/>
  <interaction id="drink" name="Have some water">
    <advertise need="alertness" amount="40"/>
    <graph>
      <turn id="face" to="object" next="sip"/>
      <satisfy id="sip" over="if(users(object) > 0, 8m, 4m)" note="Longer when there is someone to gossip with."/>
    </graph>
  </interaction>
</object>
