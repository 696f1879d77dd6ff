<graph id="befriend" name="Grow closer" note="Both ways. Each step covers a share of what is left to 100.">
  <param id="share" type="number" value="0.1"/>
  <relate id="mine" relation="friendship" by="(100 - relation(me, object, 'friendship')) * share" next="theirs"/>
  <relate id="theirs" on="object" to="me" relation="friendship" by="(100 - relation(object, me, 'friendship')) * share"/>
</graph>
