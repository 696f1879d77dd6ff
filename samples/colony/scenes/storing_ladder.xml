<scene id="storing_ladder" name="Storing ladder" note="Ada has a locker. The shelf has room for one more, and after that there is the table.">
  <map>
    ###########
    #.........#
    #.........#
    #.........#
    #.........#
    ###########
  </map>
  <place id="table" object="table" at="1 1"/>
  <place id="shelf" object="shelf" at="4 1">
    <stock item="crystal" count="3"/>
  </place>
  <place id="locker" object="locker" at="9 1" owner="ada"/>
  <place id="ada" object="colonist" at="1 4">
    <stock item="crystal" count="1"/>
  </place>
  <place id="bo" object="colonist" at="2 4">
    <stock item="crystal" count="1"/>
  </place>
  <place id="dev" object="colonist" at="3 4">
    <stock item="crystal" count="1"/>
  </place>
  <main>
    <push id="first" to="ada" reason="store" next="second"/>
    <push id="second" to="bo" reason="store" next="pause"/>
    <wait id="pause" for="3m" next="third"/>
    <push id="third" to="dev" reason="store"/>
  </main>
  <expect after="6m" that="count(locker, 'crystal') == 1 and count(shelf, 'crystal') == 4 and count(table, 'crystal') == 1"/>
</scene>
