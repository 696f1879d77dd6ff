<reason id="phone" name="Make a call"/>
