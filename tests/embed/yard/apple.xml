<item id="apple" name="Apple"/>
