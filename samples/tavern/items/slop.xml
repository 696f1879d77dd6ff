<item id="slop" name="Slop"/>
