<item id="supplies" name="Supplies"/>
