<item id="meatballs" name="Meatballs" tags="food"/>
