<object id="counter">
  <interaction id="drink">
    <advertise need="thirst" amount="40"/>
    <graph>
      <satisfy id="sip" over="random(5, 15)" next="pay"/>
      <set id="pay" variable="world.till" to="world.till + world.price"/>
    </graph>
  </interaction>
</object>
