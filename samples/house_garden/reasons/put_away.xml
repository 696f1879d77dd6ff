<reason id="put_away" name="Put the harvest away"/>
