<object id="washtub" name="Washtub" solid="true">
  <slot id="side" access="0 1" line="3"/>
  <asset id="icon" kind="image" file="washtub.svg"/>
  <interaction id="rinse" name="Rinse" for="staff">
    <serve reason="rinse" priority="10"/>
    <graph>
      <wait id="scrub" for="2m"/>
    </graph>
  </interaction>
</object>
