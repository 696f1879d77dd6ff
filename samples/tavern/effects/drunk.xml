<effect id="drunk" name="Drunk" for="90m" stacks="4" speed="0.85" then="hungover" note="A stack for each ale.">
  <drift need="energy" times="1.25"/>
  <favour object="card_table" interaction="play" times="1.3"/>
  <hear signal="brawl" when="stacks(me, 'drunk') >= 3">
    <graph>
      <say id="cheer" text="Hit him!" next="enjoy"/>
      <satisfy id="enjoy" need="fun" amount="5"/>
    </graph>
  </hear>
  <asset id="icon" kind="image" file="drunk.svg"/>
</effect>
