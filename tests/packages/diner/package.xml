<package id="diner" format="1" version="1.0.0" language="en" scene="lunch">
  <attribute id="open" type="flag" value="true"/>
</package>
