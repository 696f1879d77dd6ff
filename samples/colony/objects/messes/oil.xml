<object id="oil" name="Oil slick" extends="mess">
  <asset id="icon" kind="image" file="oil.svg"/>
</object>
