<need id="hunger" start="90" per_hour="-60"/>
