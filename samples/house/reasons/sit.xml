<reason id="sit" name="Sit" within="25" note="A seat to do something else in. With a target, such as the television, only seats that face it serve."/>
