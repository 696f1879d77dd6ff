<reason id="store" name="Store" note="Make it the follow-up of whatever leaves an agent holding supplies."/>
