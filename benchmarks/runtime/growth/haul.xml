<reason id="haul"/>
