<item id="scraps" name="Scraps"/>
