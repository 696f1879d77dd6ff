<reason id="sit" patience="5m"/>
