<object id="cash_machine" solid="true">
  <interaction id="withdraw">
    <graph>
      <wait id="type" for="10s" next="pay"/>
      <call id="pay" graph="pay" next="thank"/>
      <say id="thank" text="Thanks"/>
    </graph>
  </interaction>
</object>
