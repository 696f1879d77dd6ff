<reason id="wash_up" name="Wash up" note="A job, posted for one bowl."/>
