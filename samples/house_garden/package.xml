<package id="house_garden" name="House: garden add-on" format="1" version="1.0.0" language="en" scene="garden" note="New objects for the house, and amendments to old ones, with no change to the house itself.">
  <requires package="house" version="1.0"/>
</package>
