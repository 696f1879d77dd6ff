<need id="fun" name="Fun" start="55" per_hour="-24"/>
