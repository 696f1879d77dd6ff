<reason id="rob" name="Rob"/>
