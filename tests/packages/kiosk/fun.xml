<need id="fun" start="50" per_hour="-20"/>
