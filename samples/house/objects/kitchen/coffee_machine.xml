<object id="coffee_machine" name="Coffee machine" solid="true">
  <slot id="front" access="0 1"/>
  <asset id="icon" kind="image" file="coffee_machine.svg"/>
  <asset id="plan" kind="image" file="coffee_machine.svg"/>
  <text key="name" language="de">Kaffeemaschine</text>
  <text key="brew.name" language="de">Kaffee trinken</text>
  <interaction id="brew" name="Have a coffee" for="adult visitor" when="world.hour &lt; 17" lockout="1h">
    <advertise need="energy" amount="8"/>
    <advertise need="comfort" amount="5"/>
    <advertise need="bladder" amount="-10"/>
    <graph>
      <turn id="face" to="object" next="sip"/>
      <satisfy id="sip" over="8m"/>
    </graph>
  </interaction>
</object>
