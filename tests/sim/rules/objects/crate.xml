<object id="crate" solid="true"/>
