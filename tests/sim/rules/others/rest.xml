<need id="rest"/>
