<scene id="drunk_then_hungover" name="Drunk, then hungover" start="18:00" note="Drink tires, wears off into a hangover, and tiredness brings its own effect.">
  <place id="odo" object="guest"><value of="energy" is="36"/><bear effect="drunk" stacks="3"/></place>
  <place id="ida" object="guest"><value of="energy" is="36"/></place>
  <expect after="89m" that="stacks(odo, 'drunk') == 3 and is(odo, 'weary') and not is(ida, 'weary')"/>
  <expect after="91m" that="is(odo, 'hungover') and not is(odo, 'drunk')"/>
</scene>
