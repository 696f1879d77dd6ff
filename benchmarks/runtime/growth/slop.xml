<item id="slop" keeps="5m"/>
