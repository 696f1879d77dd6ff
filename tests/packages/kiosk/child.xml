<agent id="child" extends="guest">
  <has need="thirst" per_hour="-45"/>
</agent>
