<reason id="wash_hands" name="Wash hands" within="15" patience="2m"/>
