<reason id="rest"/>
