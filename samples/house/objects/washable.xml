<object id="washable" name="Washable thing" solid="true" note="Extend this for anything that gets dirty. The dirtier it is and the neater the adult, the more cleaning appeals.">
  <attribute id="dirt" name="Dirt" type="number" note="From 0 to 100."/>
  <asset id="icon" kind="image" file="washable.svg"/>
  <text key="name" language="de">Abwaschbares</text>
  <text key="clean.name" language="de">Putzen</text>
  <interaction id="clean" name="Clean" for="adult" when="object.dirt >= 30 and claims(object) == 0" claim="all">
    <advertise need="room" amount="50" scale="object.dirt / 100 * me.neat"/>
    <graph>
      <turn id="face" to="object" next="scrub"/>
      <satisfy id="scrub" over="8m" next="shine"/>
      <set id="shine" variable="object.dirt" to="0"/>
    </graph>
  </interaction>
</object>
