<item id="vegetables" name="Vegetables"/>
