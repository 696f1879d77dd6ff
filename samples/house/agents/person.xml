<agent id="person" name="Person" speed="5" note="What residents and visitors share, including what they offer each other.">
  <has need="bladder"/>
  <has need="comfort"/>
  <has need="fun"/>
  <has need="social"/>
  <attribute id="age" name="Age" type="number" value="35"/>
  <attribute id="neat" name="Neatness" type="number" value="0.5" note="From 0 to 1. Scales the appeal of cleaning."/>
  <attribute id="creative" name="Creativity" type="number" value="0.5" note="From 0 to 1. Scales the appeal of painting."/>
  <attribute id="musical" name="Musicality" type="number" value="0.5" note="From 0 to 1. Scales the appeal of music."/>
  <choice top="4" threshold="0.5"/>
  <asset id="icon" kind="image" file="neighbour.svg"/>
  <text key="name" language="de">Person</text>
  <text key="chat.name" language="de">Plaudern</text>
  <text key="hug.name" language="de">Umarmen</text>
  <text key="stretch.name" language="de">Sich strecken</text>
  <interaction id="chat" name="Chat" for="person" attenuation="0.05">
    <advertise need="social" amount="25"/>
    <graph>
      <turn id="face" to="object" next="face_back"/>
      <turn id="face_back" on="object" to="me" next="talk"/>
      <satisfy id="talk" over="12m" next="listen"/>
      <satisfy id="listen" on="object" need="social" amount="20" next="befriend"/>
      <call id="befriend" graph="befriend"/>
    </graph>
  </interaction>
  <interaction id="hug" name="Hug" for="person" when="relation(me, object, 'friendship') >= 40" note="Only between friends.">
    <advertise need="social" amount="10"/>
    <graph>
      <turn id="face" to="object" next="face_back"/>
      <turn id="face_back" on="object" to="me" next="hug"/>
      <satisfy id="hug" over="2m" next="hug_back"/>
      <satisfy id="hug_back" on="object" need="social" amount="10" next="befriend"/>
      <call id="befriend" graph="befriend">
        <with id="share" value="0.05"/>
      </call>
    </graph>
  </interaction>
  <interaction id="stretch" name="Stretch" self="true" when="me.comfort &lt; 50">
    <advertise need="comfort" amount="4"/>
    <graph>
      <animate id="reach" animation="stretch" for="1m" next="ease"/>
      <satisfy id="ease"/>
    </graph>
  </interaction>
</agent>
