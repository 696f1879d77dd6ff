<scene id="talk_makes_friends" name="Talk makes friends" start="15:00" note="Strangers chat; only friends hug.">
  <map>
    ########
    #......#
    #......#
    #......#
    ########
  </map>
  <place id="maya" object="maya" at="1 2">
    <value of="social" is="5"/>
  </place>
  <place id="theo" object="theo" at="6 2">
    <value of="social" is="5"/>
  </place>
  <expect always="true" that="uses(maya, theo, 'hug') + uses(theo, maya, 'hug') == 0 or relation(maya, theo, 'friendship') >= 40"/>
  <expect after="15m" that="relation(maya, theo, 'friendship') == 10 and relation(theo, maya, 'friendship') == 10 and theo.social > 20"/>
  <expect after="24h" that="relation(maya, theo, 'friendship') > 40 and uses(maya, theo, 'hug') + uses(theo, maya, 'hug') > 0"/>
</scene>
