<reason id="ping"/>
