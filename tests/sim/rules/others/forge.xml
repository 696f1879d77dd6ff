<reason id="forge"/>
