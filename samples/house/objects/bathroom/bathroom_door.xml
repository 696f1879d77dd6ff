<object id="bathroom_door" name="Bathroom door" solid="true" note="Faces away from the bathroom. When it is locked it still lets people out, and lets in whoever needs the toilet.">
  <attribute id="locked" name="Locked" type="flag" note="Set by the shower."/>
  <asset id="icon" kind="image" file="bathroom_door.svg"/>
  <asset id="plan" kind="image" file="bathroom_door.svg"/>
  <text key="name" language="de">Badezimmertür</text>
  <passage from="0 -1" to="0 1" capacity="1" when="not object.locked or area(me) == 'bathroom' or me.bladder &lt; 30">
    <graph>
      <animate id="open" animation="open_door" for="4s" next="through"/>
      <cross id="through"/>
    </graph>
  </passage>
</object>
