<package id="kiosk" format="2" version="1.0.0" scene="day">
  <attribute id="till" type="number" tracked="true"/>
  <attribute id="price" type="number" value="2"/>
</package>
