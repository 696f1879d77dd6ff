<object id="workplace" name="Workplace" solid="true" note="Posts a job every hour, for whoever works at it.">
  <attribute id="done" type="number" tracked="true"/>
  <asset id="icon" kind="image" file="icon.svg"/>
  <interaction id="work" name="Work">
    <serve reason="work" priority="10"/>
    <graph>
      <wait id="toil" for="20m" next="count"/>
      <set id="count" variable="object.done" to="object.done + 1"/>
    </graph>
  </interaction>
  <main>
    <post id="ask" reason="work" what="me" await="true" next="rest"/>
    <wait id="rest" for="1h"/>
  </main>
</object>
