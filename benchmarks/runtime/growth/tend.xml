<reason id="tend"/>
