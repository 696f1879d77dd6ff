<need id="energy" per_hour="-4"/>
