<agent id="waiter" extends="guest" tags="staff" speed="9">
  <interaction id="call" for="guest">
    <advertise need="fun" amount="5"/>
    <graph>
      <wait id="talk" for="20s"/>
    </graph>
  </interaction>
</agent>
