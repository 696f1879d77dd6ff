<item id="bread" name="Bread" tags="food"/>
