<agent id="traveller" name="Traveller" extends="guest" note="Comes in tired and hungry, with money for a room.">
  <has need="hunger" start="35"/>
  <has need="energy" start="55"/>
  <attribute id="purse" type="number" value="40"/>
  <asset id="icon" kind="image" file="traveller.svg"/>
</agent>
