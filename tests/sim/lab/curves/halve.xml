<curve id="halve">
  <point at="0" value="0"/><point at="10" value="5"/>
</curve>
