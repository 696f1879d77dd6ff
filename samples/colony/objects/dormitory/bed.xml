<object id="bed" name="Bed" size="1 2" solid="true">
  <attribute id="colour" name="Colour" type="text" value="blue"/>
  <slot id="mattress" access="0 2"/>
  <asset id="icon" kind="image" file="bed.svg"/>
  <asset id="plan" kind="image" file="bed.svg"/>
  <interaction id="sleep" name="Sleep" for="human broken">
    <serve reason="sleep" priority="50"/>
    <graph>
      <mount id="lie_down" next="doze"/>
      <call id="doze" graph="doze">
        <with id="rest" value="80"/>
        <with id="length" value="6h"/>
      </call>
    </graph>
  </interaction>
</object>
