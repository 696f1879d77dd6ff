<need id="hunger" name="Hunger" per_hour="-12.5"/>
