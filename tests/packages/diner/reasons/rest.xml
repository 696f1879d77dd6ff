<reason id="rest" note="Named like the need, so that their columns need telling apart."/>
