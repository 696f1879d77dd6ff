<object id="turnstile" extends="arch">
  <passage id="way" from="0 -1" to="0 1" both="false" for="guest" capacity="1">
    <graph>
      <wait id="pay" until="not object.locked" for="40m" every="10s" next="through"/>
      <cross id="through"/>
    </graph>
  </passage>
</object>
