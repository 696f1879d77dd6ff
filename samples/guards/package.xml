<package id="guards" name="Guards" format="2" version="1.0.0" scene="bank" within="60" note="A bank whose guards keep to their posts, notice what has changed and take cover from a burglar.">
  <attribute id="threat" name="Threat" type="object" note="Whoever the alarm was raised about; none when all is quiet."/>
  <attribute id="alarms" name="Alarms raised" type="number"/>
</package>
