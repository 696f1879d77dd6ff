<reason id="watch_the_door" name="Watch the door" note="A job."/>
