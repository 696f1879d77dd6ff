<item id="crystal" name="Crystal"/>
