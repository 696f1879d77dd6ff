<agent id="theo" name="Theo" extends="adult" note="Works at the desk, plays the piano and cannot pass a dirty sink.">
  <attribute id="neat" name="Neatness" type="number" value="1"/>
  <attribute id="creative" name="Creativity" type="number" value="0.2"/>
  <attribute id="musical" name="Musicality" type="number" value="1"/>
  <asset id="icon" kind="image" file="theo.svg"/>
  <text key="name" language="de">Theo</text>
</agent>
