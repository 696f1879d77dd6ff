<reason id="cook" name="Cook" note="A job."/>
