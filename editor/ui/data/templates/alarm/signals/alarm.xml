<signal id="alarm" name="Alarm"/>
