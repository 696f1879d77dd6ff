<object id="cards">
  <slot id="seats" capacity="4"/>
  <interaction id="play">
    <advertise need="fun" amount="20"/>
    <gather min="2" radius="15"/>
    <graph>
      <satisfy id="deal" over="5m" next="show"/>
      <meet id="show"/>
    </graph>
  </interaction>
</object>
