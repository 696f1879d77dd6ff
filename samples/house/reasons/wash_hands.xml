<reason id="wash_hands" name="Wash hands" within="15"/>
