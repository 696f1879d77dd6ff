<object id="cake">
  <interaction id="eat">
    <graph>
      <destroy id="swallow" next="digest"/>
      <wait id="digest" for="1m" next="gone"/>
      <test id="gone" that="object == none"/>
    </graph>
  </interaction>
</object>
