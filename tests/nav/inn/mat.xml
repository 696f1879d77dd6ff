<object id="mat">
  <slot id="top" capacity="unlimited"/>
  <interaction id="stand">
    <graph>
      <wait id="pause" for="2s"/>
    </graph>
  </interaction>
  <interaction id="fetch" walk="false">
    <graph cleanup="note">
      <go id="there" to="object"/>
      <set id="note" variable="me.trail" to="if(me.trail == 'door', 'door, then run', 'run')"/>
    </graph>
  </interaction>
</object>
