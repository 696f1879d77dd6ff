<graph id="bottomless">
  <call id="again" graph="bottomless"/>
</graph>
