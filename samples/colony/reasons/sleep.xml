<reason id="sleep" name="Sleep" patience="10m" note="Bed, couch, chair, toilet, floor.">
  <trigger id="tired" need="energy" below="20"/>
</reason>
