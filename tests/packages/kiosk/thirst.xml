<need id="thirst" start="60" per_hour="-30"/>
