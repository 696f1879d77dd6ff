<reason id="throw_away" name="Throw away"/>
