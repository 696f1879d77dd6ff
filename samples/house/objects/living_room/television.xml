<object id="television" name="Television" size="2 1" solid="true" note="A viewer takes a seat that faces it and keeps the seat until the programme ends; with none free, they stand.">
  <attribute id="on" name="Switched on" type="flag"/>
  <slot id="audience" access="0 2, 1 2" capacity="4"/>
  <asset id="icon" kind="image" file="television.svg"/>
  <asset id="plan" kind="image" file="television.svg"/>
  <text key="name" language="de">Fernseher</text>
  <text key="watch.name" language="de">Fernsehen</text>
  <interaction id="watch" name="Watch TV" walk="false" weight="0.45">
    <advertise need="fun" amount="18"/>
    <advertise need="comfort" amount="10"/>
    <graph cleanup="switch_off">
      <use id="take_a_seat" reason="sit" target="object" hold="true" next="switch_on" else="stand"/>
      <go id="stand" slot="audience" next="switch_on"/>
      <set id="switch_on" variable="object.on" to="true" next="watch"/>
      <satisfy id="watch" over="35m" next="switch_off"/>
      <set id="switch_off" variable="object.on" to="users(object) > 0" note="The last to leave switches it off."/>
    </graph>
  </interaction>
</object>
