<agent id="adult" name="Adult" extends="resident">
  <asset id="icon" kind="image" file="theo.svg"/>
  <text key="name" language="de">Erwachsener</text>
</agent>
