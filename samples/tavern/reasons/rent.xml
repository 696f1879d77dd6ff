<reason id="rent" name="Rent a room"/>
