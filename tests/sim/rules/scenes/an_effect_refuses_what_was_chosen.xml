<scene id="an_effect_refuses_what_was_chosen" length="5m">
  <place id="well" object="tap" at="60 0"/>
  <place id="ann" object="person" at="0 0"/>
  <main>
    <push id="n1" to="ann" reason="drink" next="n2"/>
    <wait id="n2" for="10s" next="n3"/>
    <apply id="n3" effect="teetotal" on="ann"/>
  </main>
  <expect always="true" that="distance(ann, well) > 30"/>
  <expect that="claims(well) == 0"/>
</scene>
