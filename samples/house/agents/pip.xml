<agent id="pip" name="Pip" extends="child" note="Eight years old, and on holiday.">
  <asset id="icon" kind="image" file="pip.svg"/>
  <text key="name" language="de">Pip</text>
</agent>
