<need id="fun" start="100" per_hour="-120"/>
