<item id="newspaper" name="Newspaper"/>
