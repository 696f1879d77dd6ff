<need id="bladder" start="90" per_hour="-60"/>
