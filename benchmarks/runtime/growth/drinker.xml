<agent id="drinker">
  <has need="cheer"/>
</agent>
