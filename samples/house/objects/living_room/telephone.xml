<object id="telephone" name="Telephone" solid="true" note="Company for when everyone at home is busy.">
  <asset id="icon" kind="image" file="telephone.svg"/>
  <text key="name" language="de">Telefon</text>
  <text key="call.name" language="de">Telefonieren</text>
  <interaction id="call" name="Call a friend" for="resident" when="not world.night" weight="0.7" lockout="2h">
    <advertise need="social" amount="20"/>
    <graph>
      <turn id="face" to="object" next="talk"/>
      <satisfy id="talk" over="15m"/>
    </graph>
  </interaction>
</object>
