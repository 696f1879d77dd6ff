<package id="lab" format="1" version="1.0.0" scene="empty">
  <attribute id="alarm" type="flag"/>
  <attribute id="tally" type="number"/>
  <attribute id="motto" type="text" value="onward"/>
</package>
