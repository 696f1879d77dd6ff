<item id="stew" name="Stew" keeps="4h" becomes="slop"/>
