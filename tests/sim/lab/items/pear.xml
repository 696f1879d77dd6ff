<item id="pear" tags="fruit"/>
