<object id="stove">
  <interaction id="cook">
    <first reason="fetch" items="egg" count="4"/>
    <graph>
      <consume id="n1" items="egg" count="4"/>
    </graph>
  </interaction>
</object>
