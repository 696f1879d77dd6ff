<need id="fun" start="20" per_hour="-60"/>
