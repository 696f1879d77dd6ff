<effect id="lame" speed="0.25"/>
