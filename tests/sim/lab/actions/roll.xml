<action id="roll" for="1m">
  <param id="sides" type="number" value="6"/>
  <param id="label" type="text" value="plain"/>
</action>
