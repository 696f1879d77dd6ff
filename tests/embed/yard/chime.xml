<action id="chime" for="30s">
  <param id="times" type="number" value="1"/>
</action>
