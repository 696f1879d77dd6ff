<need id="fun" name="Fun" per_hour="-6"/>
