<item id="apple" tags="fruit"/>
