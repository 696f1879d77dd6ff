<reason id="fetch" name="Fetch" note="Make it the prerequisite of whatever needs supplies."/>
