<agent id="person" name="Person" tags="human">
  <has need="fun" per_hour="0"/>
  <has need="rest"/>
  <attribute id="trail" type="number"/>
  <attribute id="friend" type="object"/>
  <attribute id="nickname" type="text"/>
  <choice threshold="1"/>
  <text key="name" language="pt">Pessoa</text>
  <text key="name" language="pt-BR">Gente</text>
  <text key="greeting">Hello</text>
  <text key="hug.name" language="de">Umarmen</text>
  <asset id="voice" kind="sound" uri="bank://voices/1"/>
  <asset id="badge" kind="data" file="badge.txt"/>
  <interaction id="hug" name="Hug">
    <graph cleanup="let_go">
      <turn id="face" on="object" to="me" next="hold"/>
      <wait id="hold" for="5m"/>
      <set id="let_go" variable="me.trail" to="me.trail + 1"/>
    </graph>
  </interaction>
  <interaction id="vow" interruptible="false">
    <graph><wait id="speak" for="5m"/></graph>
  </interaction>
</agent>
