<item id="groceries" name="Groceries" tags="food"/>
