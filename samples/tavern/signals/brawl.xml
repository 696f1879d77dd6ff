<signal id="brawl" name="Brawl" note="Its target is whoever is throwing the punches."/>
