<item id="rifle" name="Rifle" tags="weapon"/>
