<item id="wrapper" name="Wrapper" tags="rubbish"/>
