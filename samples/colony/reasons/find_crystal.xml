<reason id="find_crystal" name="Find a crystal" note="The reverse of Store, so that tables are cleared first."/>
