<need id="cheer" per_hour="-60"/>
