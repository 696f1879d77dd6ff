<need id="room" name="Room" start="70" note="Does not drift: each resident sets it from the decor and dirt of the room that they are in.">
  <point at="0" value="0"/>
  <point at="50" value="65"/>
  <point at="100" value="100"/>
</need>
