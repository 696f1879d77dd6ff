<object id="puddle" name="Puddle" note="Spoils the room until someone mops it up.">
  <attribute id="dirt" name="Dirt" type="number" value="50"/>
  <asset id="icon" kind="image" file="puddle.svg"/>
  <text key="name" language="de">Pfütze</text>
  <text key="mop.name" language="de">Aufwischen</text>
  <interaction id="mop" name="Mop up" for="adult">
    <advertise need="room" amount="40"/>
    <graph>
      <satisfy id="mop" over="4m" next="gone"/>
      <destroy id="gone"/>
    </graph>
  </interaction>
</object>
