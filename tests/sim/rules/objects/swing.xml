<object id="swing">
  <interaction id="ride">
    <advertise need="fun" amount="5"/>
    <graph>
      <wait id="w" for="4m"/>
    </graph>
  </interaction>
</object>
