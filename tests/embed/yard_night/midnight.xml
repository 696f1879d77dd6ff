<scene id="midnight" start="0:00"/>
