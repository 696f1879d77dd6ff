<reason id="get_groceries" name="Get groceries"/>
