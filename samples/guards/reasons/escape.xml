<reason id="escape" name="Escape"/>
