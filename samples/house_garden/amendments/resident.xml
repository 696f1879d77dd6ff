<agent id="resident" amends="true" note="Everyone who extends Resident gains the new trait.">
  <attribute id="green_fingers" name="Green fingers" type="number" value="0.6" note="From 0 to 1. Scales the appeal of gardening."/>
</agent>
