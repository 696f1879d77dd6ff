<need id="fun" per_hour="-60"/>
