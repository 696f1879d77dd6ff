<need id="rest" per_hour="-1"/>
