<reason id="call_in" name="Call in" note="What a visitor does first."/>
