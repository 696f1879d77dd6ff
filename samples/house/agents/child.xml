<agent id="child" name="Child" extends="resident" speed="7" note="Quicker on foot, quicker to be bored, and early to bed.">
  <has need="fun" per_hour="-12"/>
  <has need="bladder" per_hour="-7"/>
  <attribute id="age" name="Age" type="number" value="8"/>
  <attribute id="bedtime" name="Bedtime" type="number" value="20.5"/>
  <asset id="icon" kind="image" file="pip.svg"/>
  <text key="name" language="de">Kind</text>
  <text key="tag.name" language="de">Fangen spielen</text>
  <interaction id="tag" name="Play tag" for="adult">
    <advertise need="fun" amount="12"/>
    <advertise need="social" amount="15"/>
    <graph>
      <go id="run_off" on="object" to="me" roam="4" next="chase" else="laugh"/>
      <go id="chase" to="object" next="laugh" else="laugh"/>
      <satisfy id="laugh" over="5m" next="delight"/>
      <satisfy id="delight" on="object" need="fun" amount="20" next="befriend"/>
      <call id="befriend" graph="befriend"/>
    </graph>
  </interaction>
</agent>
