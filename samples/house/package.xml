<package id="house" name="House" format="2" version="1.0.0" language="en" scene="home" within="60" note="A family of three, eight needs, and a house full of things that offer to meet them.">
  <attribute id="night" name="Night" type="flag" note="Set by the clock."/>
  <attribute id="mealtime" name="Mealtime" type="flag" note="Set by the clock."/>
  <attribute id="office_hours" name="Office hours" type="flag" note="Set by the clock."/>
  <attribute id="raining" name="Raining" type="flag" note="Set by the weather."/>
  <attribute id="visits" name="Visits so far" type="number"/>
</package>
