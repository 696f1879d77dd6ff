<signal id="whistle"/>
