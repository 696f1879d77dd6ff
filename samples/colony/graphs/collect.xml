<graph id="collect" name="Collect" note="Takes the item that the run reserved.">
  <param id="delay" name="Time it takes" type="number" value="30s"/>
  <turn id="face" to="object" next="reach"/>
  <wait id="reach" for="delay" next="take"/>
  <take id="take"/>
</graph>
