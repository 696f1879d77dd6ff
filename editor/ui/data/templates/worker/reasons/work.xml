<reason id="work" name="Work"/>
