<scene id="supper_from_the_barbecue" name="Supper from the barbecue" start="17:00" note="A new object serves the house's own reason. Maya has been amended to prefer it; Theo has not.">
  <map>
    ##########
    #........#
    #........#
    #........#
    #........#
    ##########
  </map>
  <place id="fridge" object="fridge" at="1 1"/>
  <place id="stove" object="stove" at="3 1"/>
  <place id="barbecue" object="barbecue" at="8 1"/>
  <place id="table" object="dining_table" at="4 4"/>
  <place id="maya" object="maya" at="2 3">
    <value of="hunger" is="15"/>
  </place>
  <place id="theo" object="theo" at="7 3">
    <value of="hunger" is="15"/>
  </place>
  <expect after="50m" that="uses(maya, barbecue, 'cook') == 1 and uses(theo, stove, 'cook') == 1 and uses(maya, table, 'eat') == 1"/>
</scene>
