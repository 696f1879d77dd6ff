<reason id="catch" within="20"/>
