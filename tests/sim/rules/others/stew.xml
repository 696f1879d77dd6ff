<item id="stew" keeps="10m" becomes="slop"/>
