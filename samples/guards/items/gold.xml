<item id="gold" name="Gold bar"/>
