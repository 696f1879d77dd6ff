<signal id="calm" name="Calm" note="The brawl is over."/>
