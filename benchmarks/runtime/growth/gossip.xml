<agent id="gossip">
  <attribute id="heard" type="number"/>
  <hear signal="news">
    <graph>
      <set id="note" variable="me.heard" to="me.heard + 1"/>
    </graph>
  </hear>
  <main>
    <wait id="idle" for="10m" next="tell"/>
    <send id="tell" signal="news"/>
  </main>
</agent>
