<object id="jukebox" name="Jukebox">
  <interaction id="play" weight="1.5" lockout="1h30m">
    <advertise need="fun" amount="22.50"/>
    <advertise need="rest" amount="-5"/>
    <graph><satisfy id="dance" over="5m"/></graph>
  </interaction>
  <interaction id="kick" when="not world.open">
    <advertise need="fun" amount="1200"/>
    <graph><satisfy id="kick" over="1m"/></graph>
  </interaction>
</object>
