<agent id="sot" name="Sot" extends="guest">
  <bear effect="hollow_legs"/>
  <asset id="icon" kind="image" file="sot.svg"/>
</agent>
