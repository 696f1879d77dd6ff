<object id="bowl" name="Bowl">
  <asset id="icon" kind="image" file="bowl.svg"/>
  <interaction id="clear" name="Clear away" for="staff">
    <serve reason="wash_up" priority="10"/>
    <graph cleanup="let_go">
      <pick_up id="lift" next="rinse"/>
      <use id="rinse" reason="rinse" next="shelve"/>
      <destroy id="shelve"/>
      <set_down id="let_go" what="object"/>
    </graph>
  </interaction>
</object>
