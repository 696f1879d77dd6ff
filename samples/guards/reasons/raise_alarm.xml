<reason id="raise_alarm" name="Raise the alarm" note="The target is the intruder."/>
