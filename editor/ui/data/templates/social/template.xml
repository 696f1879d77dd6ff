<agent id="companion" name="Companion" speed="5" note="An agent that others can chat to. Both enjoy it, and they become friends.">
  <has need="social"/>
  <choice top="3" threshold="0.5"/>
  <asset id="icon" kind="image" file="icon.svg"/>
  <interaction id="chat" name="Chat">
    <advertise need="social" amount="30"/>
    <graph>
      <turn id="face" to="object" next="face_back"/>
      <turn id="face_back" on="object" to="me" next="talk"/>
      <satisfy id="talk" over="10m" next="listen"/>
      <satisfy id="listen" on="object" need="social" amount="30" next="befriend"/>
      <relate id="befriend" relation="friendship" by="5" next="befriend_back"/>
      <relate id="befriend_back" on="object" to="me" relation="friendship" by="5"/>
    </graph>
  </interaction>
</agent>
