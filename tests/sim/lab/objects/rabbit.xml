<object id="rabbit">
  <main>
    <create id="one" object="rabbit" next="rest"/>
    <wait id="rest" for="1h"/>
  </main>
</object>
