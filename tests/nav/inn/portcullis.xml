<object id="portcullis" extends="arch">
  <passage id="way" from="0 -1" to="0 1">
    <graph>
      <go id="to_the_lever" offset="2 -1" next="through" else="through"/>
      <cross id="through"/>
    </graph>
  </passage>
</object>
