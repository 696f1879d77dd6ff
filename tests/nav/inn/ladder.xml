<object id="ladder">
  <passage from="0 0 0" to="0 0 3" capacity="1"/>
</object>
