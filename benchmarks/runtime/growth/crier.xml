<agent id="crier">
  <interaction id="look" self="true">
    <serve reason="look" priority="1"/>
    <graph>
      <wait id="stare" for="1m"/>
    </graph>
  </interaction>
  <main>
    <wait id="idle" for="random(5, 25)" next="cry"/>
    <send id="cry" signal="shout" radius="12" sight="true"/>
  </main>
</agent>
