<agent id="clerk" name="Clerk" extends="staff" note="Takes the first free desk and keeps it.">
  <attribute id="desk" name="Desk" type="object"/>
  <attribute id="careless" name="Carelessness" type="number" value="0.5" note="The chance of leaving the archive's light on, and again of leaving its door open."/>
  <accept id="one_desk_each" reason="work" when="me.desk == none or me.desk == object"/>
  <asset id="icon" kind="image" file="clerk.svg"/>
</agent>
