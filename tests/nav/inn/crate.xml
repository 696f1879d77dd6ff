<object id="crate" solid="true" size="2 2"/>
