<reason id="answer_alarm" name="Answer the alarm">
  <trigger signal="alarm" urgency="60"/>
</reason>
