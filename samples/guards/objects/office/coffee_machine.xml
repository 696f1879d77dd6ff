<object id="coffee_machine" name="Coffee machine" tags="refreshment" solid="true">
  <slot id="front" access="0 1"/>
  <asset id="icon" kind="image" file="coffee_machine.svg"/>
  <interaction id="drink" name="Have a coffee">
    <advertise need="alertness" amount="70"/>
    <graph>
      <turn id="face" to="object" next="sip"/>
      <satisfy id="sip" over="8m"/>
    </graph>
  </interaction>
</object>
