<scene id="stew_spoils" name="Stew spoils" start="15:00" note="Stew that nobody eats turns to slop, which the cook scrapes out before she makes more.">
  <place id="pot" object="pot"><stock item="stew" count="4"/></place>
  <place id="larder" object="larder" at="6 0"/>
  <place id="marge" object="cook" at="3 3"/>
  <expect after="3h59m" that="count(pot, 'stew') == 4 and jobs('cook') == 0"/>
  <expect after="4h1m" that="count(pot, 'slop') == 4"/>
  <expect after="4h40m" that="count(pot, 'stew') == 6 and count(pot, 'slop') == 0"/>
</scene>
