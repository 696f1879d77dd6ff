<need id="energy" name="Energy" start="85" per_hour="-5"/>
