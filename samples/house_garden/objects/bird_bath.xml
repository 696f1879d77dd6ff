<object id="bird_bath" name="Bird bath" tags="outdoors" extends="washable" note="Draws birds for the porch bench to watch.">
  <attribute id="decor" name="Decor" type="number" value="8"/>
  <asset id="icon" kind="image" file="bird_bath.svg"/>
  <text key="name" language="de">Vogeltränke</text>
  <main>
    <wait id="pause" for="6h" next="feathers"/>
    <set id="feathers" variable="me.dirt" to="min(100, me.dirt + 6)"/>
  </main>
</object>
