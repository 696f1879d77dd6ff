<object id="mailbox" name="Mailbox" tags="outdoors" solid="true" note="One newspaper a day.">
  <stock item="newspaper" count="1"/>
  <asset id="icon" kind="image" file="mailbox.svg"/>
  <text key="name" language="de">Briefkasten</text>
  <text key="read.name" language="de">Zeitung lesen</text>
  <interaction id="read" name="Read the paper" for="adult" items="newspaper" when="not world.raining" attenuation="0.03">
    <advertise need="fun" amount="15"/>
    <then reason="throw_away"/>
    <graph cleanup="fold">
      <take id="take" next="take_a_seat"/>
      <use id="take_a_seat" reason="sit" hold="true" next="read" else="read"/>
      <satisfy id="read" over="20m" next="fold"/>
      <consume id="fold" items="newspaper" next="rubbish"/>
      <produce id="rubbish" items="wrapper"/>
    </graph>
  </interaction>
  <main>
    <wait id="next_day" for="24h" next="deliver"/>
    <produce id="deliver" items="newspaper" count="1 - count(me, 'newspaper')"/>
  </main>
</object>
