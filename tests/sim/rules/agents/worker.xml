<agent id="worker" extends="person">
  <works reason="chore"/>
</agent>
