<object id="vault_door" name="Vault door" extends="door" solid="true" note="Guards know the combination. Once the burglar has left it open, anyone can walk in.">
  <asset id="icon" kind="image" file="vault_door.svg"/>
  <asset id="plan" kind="image" file="vault_door.svg"/>
  <passage from="0 1" to="0 -1" cost="1" capacity="1" when="object.open or is(me, 'guard')">
    <graph>
      <test id="ajar" that="object.open" next="through" else="dial"/>
      <animate id="dial" animation="dial" for="20s" next="through"/>
      <cross id="through"/>
    </graph>
  </passage>
</object>
