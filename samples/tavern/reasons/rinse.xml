<reason id="rinse" name="Rinse a bowl"/>
