<reason id="chore"/>
