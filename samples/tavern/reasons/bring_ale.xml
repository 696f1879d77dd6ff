<reason id="bring_ale" name="Bring an ale" note="A job. Its target is the guest."/>
