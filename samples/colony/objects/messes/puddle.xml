<object id="puddle" name="Puddle" extends="mess">
  <asset id="icon" kind="image" file="puddle.svg"/>
</object>
