<signal id="closing_time" name="Closing time"/>
