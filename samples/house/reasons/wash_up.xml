<reason id="wash_up" name="Wash up"/>
