<reason id="find_wheat" name="Find wheat"/>
