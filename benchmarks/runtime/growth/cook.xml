<agent id="cook">
  <main>
    <produce id="make" items="stew" next="rest"/>
    <wait id="rest" for="random(1, 3)"/>
  </main>
</agent>
