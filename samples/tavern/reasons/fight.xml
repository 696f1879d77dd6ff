<reason id="fight" name="Pick a fight"/>
