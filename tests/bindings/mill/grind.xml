<reason id="grind"/>
