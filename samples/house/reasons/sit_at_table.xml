<reason id="sit_at_table" name="Sit at the table" note="The target is the table."/>
