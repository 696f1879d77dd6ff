<agent id="guest">
  <has need="thirst"/>
  <has need="fun"/>
</agent>
