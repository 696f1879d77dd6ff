<object id="bell" name="Closing bell" physical="false">
  <asset id="icon" kind="image" file="bell.svg"/>
  <main>
    <wait id="open" until="hours(16, 1)" every="10m" next="closed"/>
    <wait id="closed" until="not hours(16, 1)" every="5m" next="ring"/>
    <send id="ring" signal="closing_time"/>
  </main>
</object>
