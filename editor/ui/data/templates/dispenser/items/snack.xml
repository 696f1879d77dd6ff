<item id="snack" name="Snack" tags="food"/>
