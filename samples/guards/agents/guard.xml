<agent id="guard" name="Guard" extends="staff" note="Answers for the areas that his placement gives him.">
  <attribute id="noticed" name="Things noticed" type="number"/>
  <asset id="icon" kind="image" file="guard.svg"/>
</agent>
