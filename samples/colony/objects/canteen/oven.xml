<object id="oven" name="Oven" solid="true" note="The baker puts one loaf in the fridge and keeps the other.">
  <slot id="front" access="0 1"/>
  <asset id="icon" kind="image" file="oven.svg"/>
  <interaction id="bake" name="Bake" for="human">
    <advertise need="purpose" amount="25"/>
    <first reason="find_wheat" unless="count(me, 'wheat') > 0"/>
    <then reason="stock_up"/>
    <then reason="store"/>
    <graph>
      <turn id="face" to="object" next="knead"/>
      <satisfy id="knead" over="40m" next="use_up"/>
      <consume id="use_up" items="wheat" next="loaves"/>
      <produce id="loaves" items="bread" count="2"/>
    </graph>
  </interaction>
</object>
