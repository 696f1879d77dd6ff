<agent id="sleeper">
  <has need="energy"/>
</agent>
