<package id="yard" format="1" version="1.0.0">
  <attribute id="raining" type="flag"/>
</package>
