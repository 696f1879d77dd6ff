<reason id="fetch" name="Fetch from the cellar"/>
