<reason id="urinate">
  <trigger need="bladder" below="30"/>
</reason>
