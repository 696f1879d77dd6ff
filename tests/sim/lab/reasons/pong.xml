<reason id="pong"/>
