<object id="fork" note="Each of two is used from inside a use of the other.">
  <attribute id="other" type="object"/>
  <slot id="grip" line="1"/>
  <interaction id="dine">
    <graph>
      <wait id="think" for="1m" next="both"/>
      <use id="both" what="object.other" interaction="grab"/>
    </graph>
  </interaction>
  <interaction id="grab">
    <graph><wait id="eat" for="1m"/></graph>
  </interaction>
</object>
