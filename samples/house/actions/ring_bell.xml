<action id="ring_bell" name="Ring the bell" for="1m" note="The game plays the chime and tells the player who is there.">
  <param id="caller" type="object"/>
</action>
