<signal id="shout"/>
