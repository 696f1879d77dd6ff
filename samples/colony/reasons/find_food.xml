<reason id="find_food" name="Find food" line_cost="5" note="The counter, my locker, the fridge, the vending machine."/>
