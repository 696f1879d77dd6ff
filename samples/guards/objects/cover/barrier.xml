<object id="barrier" name="Steel barrier" extends="cover">
  <attribute id="bulletproof" name="Stops bullets" type="flag" value="true"/>
  <asset id="icon" kind="image" file="barrier.svg"/>
  <asset id="plan" kind="image" file="barrier.svg"/>
</object>
