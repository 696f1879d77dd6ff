<object id="alarm" name="Alarm" note="Sends a signal when it is rung, and those nearby come to look.">
  <slot id="around" capacity="unlimited"/>
  <asset id="icon" kind="image" file="icon.svg"/>
  <interaction id="ring" name="Ring">
    <graph>
      <send id="sound" signal="alarm" at="object" radius="12" target="object"/>
    </graph>
  </interaction>
  <interaction id="look" name="Look">
    <serve reason="answer_alarm" priority="10" when="object == target"/>
    <graph>
      <wait id="peer" for="2m"/>
    </graph>
  </interaction>
</object>
