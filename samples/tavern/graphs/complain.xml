<graph id="complain" name="Complain" note="It fails, so that the guest tries something else for a while.">
  <say id="grumble" text="What a dump." next="count"/>
  <set id="count" variable="world.complaints" to="world.complaints + 1" next="give_up"/>
  <fail id="give_up"/>
</graph>
