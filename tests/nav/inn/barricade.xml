<object id="barricade" extends="arch">
  <passage id="way" from="0 -1" to="0 1" cost="3">
    <graph>
      <wait id="kick" for="20s" next="smash"/>
      <destroy id="smash" what="object" next="through"/>
      <cross id="through"/>
    </graph>
  </passage>
</object>
