<reason id="look_up" name="Look up a record"/>
