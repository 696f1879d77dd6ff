<agent id="maya" name="Maya" extends="adult" note="A painter: works at the easel, and does not mind a mess.">
  <attribute id="neat" name="Neatness" type="number" value="0.5"/>
  <attribute id="creative" name="Creativity" type="number" value="1"/>
  <prefer id="paints_for_a_living" reason="work" object="easel" priority="30"/>
  <asset id="icon" kind="image" file="maya.svg"/>
  <text key="name" language="de">Maya</text>
</agent>
