<signal id="news"/>
