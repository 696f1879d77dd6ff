<need id="fun" name="Fun" start="50" per_hour="-8"/>
