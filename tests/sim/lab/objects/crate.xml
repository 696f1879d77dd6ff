<object id="crate" solid="true" size="1 3"/>
