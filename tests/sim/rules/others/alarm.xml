<signal id="alarm"/>
