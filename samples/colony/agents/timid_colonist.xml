<agent id="timid_colonist" name="Timid colonist" extends="colonist" note="Jumps at every flush. After the third, will not go near a toilet again.">
  <attribute id="frights" name="Frights so far" type="number"/>
  <prefer id="scared_to_go" reason="urinate" object="toilet" priority="0" when="is(me, 'scared')"/>
  <accept id="scared_to_enter" when="not (is(me, 'scared') and is(object, 'toilet'))"/>
  <asset id="icon" kind="image" file="timid_colonist.svg"/>
</agent>
