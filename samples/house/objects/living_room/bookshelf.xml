<object id="bookshelf" name="Bookshelf" size="2 1" solid="true" note="The reader picks a book, then looks for the best seat.">
  <attribute id="decor" name="Decor" type="number" value="4"/>
  <slot id="shelves" access="0 1, 1 1" capacity="3"/>
  <asset id="icon" kind="image" file="bookshelf.svg"/>
  <asset id="plan" kind="image" file="bookshelf.svg"/>
  <text key="name" language="de">Bücherregal</text>
  <text key="read.name" language="de">Lesen</text>
  <interaction id="read" name="Read a book">
    <advertise need="fun" amount="18" scale="curve('patience_by_age', me.age)"/>
    <graph>
      <turn id="face" face="back" next="browse"/>
      <wait id="browse" for="1m" next="take_a_seat"/>
      <use id="take_a_seat" reason="sit" hold="true" next="read" else="read"/>
      <satisfy id="read" over="35m"/>
    </graph>
  </interaction>
</object>
