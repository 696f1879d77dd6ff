<reason id="store" name="Store" note="My locker, a shelf, a table."/>
