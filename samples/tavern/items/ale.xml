<item id="ale" name="Ale"/>
