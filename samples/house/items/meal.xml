<item id="meal" name="Meal" tags="food"/>
