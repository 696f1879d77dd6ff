<scene id="a_lockout_binds_its_interaction_its_line_and_free_will" length="25m">
  <place id="well" object="tap" at="0 0"/>
  <place id="ann" object="person" at="1 0"/>
  <place id="bob" object="person" at="2 0"/>
  <place id="cid" object="person" at="3 0"/>
  <main>
    <push id="n1" to="ann" reason="drink" next="n2"/>
    <push id="n2" to="bob" reason="drink" next="n3"/>
    <wait id="n3" for="13m" next="n4"/>
    <push id="n4" to="ann" reason="visit" next="n5"/>
    <set id="n5" variable="cid.fun" to="10"/>
  </main>
  <expect after="10m" that="uses(ann, well) == 1 and claims(well) == 1 and users(well) == 0"/>
  <expect after="13m" that="uses(bob, well) == 1"/>
  <expect after="16m" that="uses(ann, well, 'admire') == 1"/>
  <expect after="21m" that="uses(cid, well) == 0"/>
  <expect after="24m" that="uses(cid, well) == 1"/>
</scene>
