<object id="jammed" extends="arch">
  <passage id="way" from="0 -1" to="0 1" capacity="2">
    <graph>
      <test id="push" that="object.locked" next="rattle" else="through"/>
      <wait id="rattle" for="4s"/>
      <cross id="through"/>
    </graph>
  </passage>
</object>
