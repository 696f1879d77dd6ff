<agent id="maya" amends="true" note="A keen gardener, who would rather cook out of doors.">
  <attribute id="green_fingers" name="Green fingers" type="number" value="1"/>
  <prefer id="cooks_outside" reason="get_meal" object="barbecue" priority="25"/>
</agent>
