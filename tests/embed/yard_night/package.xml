<package id="yard_night" format="1" version="1.0.0">
  <requires package="yard" version="1.0"/>
</package>
