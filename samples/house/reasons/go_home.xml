<reason id="go_home" name="Go home" note="What a visitor does last."/>
