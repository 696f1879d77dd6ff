<reason id="refill" name="Refill the keg" note="A job."/>
