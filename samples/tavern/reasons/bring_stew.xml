<reason id="bring_stew" name="Bring a stew" note="A job. Its target is the guest."/>
