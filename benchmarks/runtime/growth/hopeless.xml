<reason id="hopeless"/>
