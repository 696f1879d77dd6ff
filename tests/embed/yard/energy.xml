<need id="energy" name="Energy" per_hour="-6"/>
