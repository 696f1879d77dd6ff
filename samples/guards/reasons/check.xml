<reason id="check" name="Make a round" note="A look at a door or light that nobody has checked lately."/>
