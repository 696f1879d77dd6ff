<object id="red_bed" name="Red bed" extends="bed">
  <attribute id="colour" name="Colour" type="text" value="red"/>
  <asset id="icon" kind="image" file="red_bed.svg"/>
  <asset id="plan" kind="image" file="red_bed.svg"/>
</object>
