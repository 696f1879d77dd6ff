<reason id="stock_up" name="Stock the fridge"/>
