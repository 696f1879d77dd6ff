<agent id="staff" name="Member of staff" speed="6">
  <has need="alertness"/>
  <choice top="2" threshold="0.5"/>
  <asset id="icon" kind="image" file="clerk.svg"/>
  <interaction id="break" name="Take a break" self="true" note="Leaves the choice of refreshment to free will.">
    <serve reason="take_a_break" priority="10"/>
    <graph>
      <find_best id="choose" object="refreshment" next="refreshed" else="yawn"/>
      <succeed id="refreshed"/>
      <satisfy id="yawn" need="alertness" amount="10" over="2m"/>
    </graph>
  </interaction>
</agent>
