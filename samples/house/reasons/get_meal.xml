<reason id="get_meal" name="Get a meal" note="What is left in the pot, else cooking, else a sandwich."/>
