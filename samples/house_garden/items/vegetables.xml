<item id="vegetables" name="Vegetables" tags="food"/>
