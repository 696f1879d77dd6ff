<item id="dirty_plate" name="Dirty plate"/>
